// The pages that --http serves: /healthz, /status and /metrics.
#pragma once

#include <prometheus/histogram.h>

#include <atomic>
#include <functional>

#include "server/http/stats_exchange.hpp"
#include "server/http/web_server.hpp"

namespace hosting {

/// Use it on the tick thread, where `copy_stats` also runs. No call waits for an HTTP client.
class Monitor {
 public:
  /// /healthz fails once no tick has ended for this long.
  static constexpr std::chrono::seconds health_timeout{2};

  /// Starts listening. Throws tickwire::Error.
  Monitor(const tickwire::Address& bind, std::function<GameStats()> copy_stats);

  [[nodiscard]] const tickwire::Address& address() const { return web_.address(); }

  /// Call after each update that ran a tick.
  void record_tick(tickwire::Time start, tickwire::Time end);
  /// Thread-safe.
  [[nodiscard]] Page health() const;

 private:
  StatsExchange exchange_;
  prometheus::Histogram tick_seconds_;
  std::atomic<tickwire::Time> last_tick_;
  // Declared last, so that its thread starts after, and stops before, the members that it uses.
  WebServer web_;
};

}  // namespace hosting
