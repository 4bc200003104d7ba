// Which moment of the server's time to show. It needs no clock synchronisation: it only watches how
// old the newest snapshot gets, by our own clock, before the next one comes.
#pragma once

#include <deque>
#include <optional>

#include "net/base/ticks.hpp"
#include "net/base/windowed_best.hpp"

namespace tickwire {

class InterpolationClock {
 public:
  InterpolationClock(TickRate rate, Duration snapshot_interval)
      : rate_{rate}, snapshot_interval_{snapshot_interval} {}

  /// Once for each update that brings a newer snapshot.
  void on_snapshot(Time now, Tick newest);

  /// As time since the server's tick 0. Needs a note first.
  [[nodiscard]] Duration shown_time(Time now) const { return now.time_since_epoch() - lag(now); }

  /// How long the promptest snapshots wait to be shown.
  [[nodiscard]] Duration delay(Time now) const { return lag(now) - min_age_.best(); }

 private:
  /// Includes the unknown offset between the two clocks, as every age here does.
  [[nodiscard]] Duration lag(Time now) const;
  Duration add_age_sample(Duration age);

  TickRate rate_;
  Duration snapshot_interval_;
  std::optional<Tick> newest_;
  std::deque<Duration> ages_;
  Duration percentile_age_{};
  /// How many notes in a row have been far below the target.
  std::size_t low_age_run_ = 0;
  WindowedBest<Duration, std::less<>> min_age_{std::chrono::seconds{5}};

  Time slew_start_;
  Duration slew_from_{};
  Duration target_lag_{};
};

}  // namespace tickwire
