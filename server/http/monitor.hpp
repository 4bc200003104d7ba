// What --http serves: /healthz, /status and /metrics.
#pragma once

#include <prometheus/histogram.h>

#include <atomic>
#include <functional>

#include "server/http/stats_exchange.hpp"
#include "server/http/web_server.hpp"

namespace hosting {

/// All calls, and `copy_stats`, are on the tick thread. None waits for an HTTP client.
class Monitor {
 public:
  /// /healthz fails once no tick has ended for this long.
  static constexpr std::chrono::seconds health_timeout{2};

  /// Listens before it returns. Throws tickwire::Error.
  Monitor(const tickwire::Address& bind, std::function<GameStats()> copy_stats);

  [[nodiscard]] const tickwire::Address& address() const { return web_.address(); }

  /// After each update that ran a tick.
  void record_tick(tickwire::Time start, tickwire::Time end);
  /// Any thread may ask.
  [[nodiscard]] Page health() const;

 private:
  StatsExchange exchange_;
  prometheus::Histogram tick_seconds_;
  std::atomic<tickwire::Time> last_tick_;
  // Last, so that its thread starts after all that it uses, and ends before.
  WebServer web_;
};

}  // namespace hosting
