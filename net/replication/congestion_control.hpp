// Delay-based congestion control for one client, in place of ENet's throttle, which is disabled. It
// sets the byte budget of each snapshot and adjusts the window for reliable messages.
//
// The sign of congestion is queueing delay: a round trip that stays above its long-term minimum.
// Packet loss is ignored, because Wi-Fi loses packets even when it has capacity to spare.
#pragma once

#include <cstddef>
#include <optional>

#include "net/base/windowed_filter.hpp"
#include "net/replication/message_window.hpp"
#include "tickwire/types.hpp"

namespace tickwire {

class CongestionControl {
 public:
  /// How many bytes of entities and patches one snapshot may carry.
  [[nodiscard]] std::size_t budget_bytes() const { return budget_bytes_; }

  MessageWindow& message_window() { return message_window_; }

  void record_snapshot_size(std::size_t bytes) {
    mean_snapshot_bytes_ = (mean_snapshot_bytes_ * 7 + bytes + 4) / 8;
  }
  void on_round_trip(Time now, Time sent, Duration round_trip);

  /// Whether the snapshots in flight may be stuck in a queue, so that more would only pile up.
  [[nodiscard]] bool overdue(std::size_t unacknowledged, Duration unacknowledged_for) const;

 private:
  /// A period of congestion. It lasts from the first cut of the budget until the queue has drained,
  /// or the extra delay has proved to be a longer path.
  struct Episode {
    std::size_t budget_before = 0;
    /// The round trip at which the path has settled since the last cut took effect.
    std::optional<Duration> plateau;
    std::optional<Duration> lowest_plateau;
    int plateau_windows = 0;
    bool cut_on_plateau = false;
  };

  void end_sample_window(Time now, Duration window_min);
  void handle_congestion(Time now, Duration window_min);
  void cut_budget(Time now);

  MessageWindow message_window_;
  std::size_t budget_bytes_ = 400;
  /// A moving average of how much of the budget snapshots use.
  std::size_t mean_snapshot_bytes_ = budget_bytes_;
  bool ever_uncongested_ = false;
  bool ever_congested_ = false;
  std::optional<Episode> episode_;
  Time last_cut_ = Time::min();

  WindowedFilter<Duration, std::less<>> min_round_trip_{std::chrono::seconds{30}};
  Duration latest_round_trip_{};
  Time window_start_;
  Time window_first_sent_;
  Duration window_min_{};
  int window_samples_ = 0;
  std::size_t delivery_rate_percent_ = 100;
};

}  // namespace tickwire
