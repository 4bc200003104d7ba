// The client's adaptive jitter buffer: chooses how far in the past to show other entities.
//
// It needs no clock synchronisation. It measures, on the client's clock, how old each snapshot gets
// before the next one arrives, and delays the view by a high percentile of those ages.
#pragma once

#include <deque>
#include <optional>

#include "net/base/ticks.hpp"
#include "net/base/windowed_filter.hpp"

namespace tickwire {

class InterpolationClock {
 public:
  InterpolationClock(TickRate rate, Duration snapshot_interval)
      : rate_{rate}, snapshot_interval_{snapshot_interval} {}

  /// Call once for each client update that brings a newer snapshot.
  void on_snapshot(Time now, Tick newest);

  /// The server time to show, counted from the server's tick 0. Call `on_snapshot` first.
  [[nodiscard]] Duration shown_time(Time now) const { return now.time_since_epoch() - lag(now); }

  /// The interpolation delay: how long the fastest snapshots wait before they are shown.
  [[nodiscard]] Duration delay(Time now) const { return lag(now) - min_age_.best(); }

 private:
  /// The client's clock minus the shown time. Like every age in this class, it includes the unknown
  /// offset between the two clocks.
  [[nodiscard]] Duration lag(Time now) const;
  Duration add_age_sample(Duration age);

  TickRate rate_;
  Duration snapshot_interval_;
  std::optional<Tick> newest_;
  std::deque<Duration> ages_;
  Duration percentile_age_{};
  /// How many consecutive ages have been far below `target_lag_`.
  std::size_t low_age_run_ = 0;
  WindowedFilter<Duration, std::less<>> min_age_{std::chrono::seconds{5}};

  Time slew_start_;
  Duration slew_from_{};
  Duration target_lag_{};
};

}  // namespace tickwire
