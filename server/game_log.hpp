// What tickwire-server says in its log.
#pragma once

#include <cstdint>

#include "server/log.hpp"
#include "server/log_rate_limiter.hpp"
#include "server/settings.hpp"

namespace hosting {

class GameLog final : public cubes::Listener {
 public:
  explicit GameLog(int file_descriptor) : log_{file_descriptor} {}

  void started(const Settings& settings, const tickwire::Address& bound);
  /// Tells of stalls at most once a second, and of overload and lines left out once in ten.
  void watch(const tickwire::ServerStats& stats);
  void stopped(const tickwire::ServerStats& stats);
  void note(std::string_view line) { log_.write(line); }

  void joined(std::string_view name, const tickwire::Address& from) override;
  void left(std::string_view name, tickwire::Departure why) override;
  void said(std::string_view name, std::string_view text) override;
  void announced(std::string_view text) override;

 private:
  void watch_load(const tickwire::ServerStats& stats);
  void tell_of_lines_left_out();

  Log log_;
  LineBudget door_lines_{0};
  LineBudget chat_lines_{0};
  tickwire::Tick next_flood_notice_ = 0;
  tickwire::Tick watched_tick_ = 0;
  std::uint64_t watched_dropped_ticks_ = 0;
  int told_rate_ = cubes::Cubes::snapshot_rate;
  tickwire::Tick next_load_notice_ = 0;
};

}  // namespace hosting
