// Notices congestion, which ENet no longer does for us, and sends that client less.
//
// A queue on the path shows as a round trip that never comes down to its long-run minimum. Loss
// alone says nothing: Wi-Fi loses packets with room to spare.
#pragma once

#include <cstddef>
#include <optional>

#include "net/base/windowed_best.hpp"
#include "net/replication/message_window.hpp"
#include "tickwire/types.hpp"

namespace tickwire {

class SnapshotBudget {
 public:
  /// For a snapshot's entities and patches.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  MessageWindow& message_window() { return message_window_; }

  void note_spent(std::size_t bytes) { usual_spent_ = (usual_spent_ * 7 + bytes + 4) / 8; }
  void note_round_trip(Time now, Time sent, Duration round_trip);

  /// Whether the snapshots under way may be stuck in a queue, where more would only pile up.
  [[nodiscard]] bool overdue(std::size_t unacknowledged, Duration unacknowledged_for) const;

 private:
  /// From the first cut until the queue has drained, or has proved to be none.
  struct Episode {
    std::size_t bytes_before = 0;
    /// The round trip once the last cut had taken effect.
    std::optional<Duration> level;
    std::optional<Duration> lowest_level;
    int level_windows = 0;
    bool cut_while_level = false;
  };

  void judge(Time now, Duration lowest);
  void follow_episode(Time now, Duration lowest);
  void cut(Time now);

  MessageWindow message_window_;
  std::size_t bytes_ = 400;
  std::size_t usual_spent_ = bytes_;
  bool ever_clear_ = false;
  bool ever_congested_ = false;
  std::optional<Episode> episode_;
  Time last_cut_ = Time::min();

  WindowedBest<Duration, std::less<>> long_run_{std::chrono::seconds{30}};
  Duration latest_{};
  Time window_start_;
  Time window_first_sent_;
  Duration window_lowest_{};
  int window_samples_ = 0;
  std::size_t carried_percent_ = 100;
};

}  // namespace tickwire
