// Turns game events and server statistics into tickwire-server's log lines.
#pragma once

#include <cstdint>

#include "cli/async_log.hpp"
#include "server/log_rate_limiter.hpp"
#include "server/settings.hpp"

namespace hosting {

class GameLog final : public cubes::GameListener {
 public:
  explicit GameLog(int file_descriptor) : log_{file_descriptor} {}

  void started(const HostSettings& settings, const tickwire::Address& bound);
  /// Call after every tick. Logs stalls at most once a second, and overload and suppressed lines at
  /// most once in ten seconds.
  void check_stats(const tickwire::ServerStats& stats);
  void stopped(const tickwire::ServerStats& stats);
  void write(std::string_view line) { log_.write(line); }

  void joined(std::string_view name, const tickwire::Address& from) override;
  void left(std::string_view name, tickwire::Departure why) override;
  void said(std::string_view name, std::string_view text) override;
  void announced(std::string_view text) override;

 private:
  void check_overload(const tickwire::ServerStats& stats);
  void report_suppressed_lines();

  cli::AsyncLog log_;
  LogRateLimiter join_leave_limiter_{0};
  LogRateLimiter chat_limiter_{0};
  tickwire::Tick next_suppressed_notice_ = 0;
  tickwire::Tick last_check_tick_ = 0;
  std::uint64_t last_dropped_ticks_ = 0;
  int logged_snapshot_rate_ = cubes::Cubes::snapshot_rate;
  tickwire::Tick next_overload_notice_ = 0;
};

}  // namespace hosting
