// Congestion control for blobs: how many chunks may be in flight to one client.
//
// Like LEDBAT, it yields to other traffic by keeping the one-way delay near its minimum. Random
// loss is ignored. Loss counts only if it rises with the rate, as behind a very short queue.
#pragma once

#include <optional>

#include "net/base/windowed_filter.hpp"

namespace tickwire {

class BlobWindow {
 public:
  /// `one_way_delay` includes the unknown offset between the two clocks.
  void on_acknowledgement(Time now, Time sent, Duration one_way_delay);
  /// Call once for each transmission of a chunk, when its outcome is known.
  void on_outcome(Time sent, bool lost);
  /// The window held a chunk back. It grows only if it does.
  void on_full() { round_.full = true; }
  /// Nothing has been acknowledged for a whole timeout.
  void on_silence(Time now);

  [[nodiscard]] double chunks() const { return chunks_; }
  /// Includes the time that the acknowledgement waits at both ends.
  [[nodiscard]] Duration round_trip() const { return round_trip_.value_or(initial_round_trip); }

 private:
  static constexpr double min_chunks = 2;
  static constexpr Duration initial_round_trip = std::chrono::milliseconds{200};

  /// What is known of the chunks sent since the window was last adjusted.
  struct Round {
    Time start = Time::min();
    int samples = 0;
    Duration min_delay = Duration::max();
    bool full = false;
  };

  struct Outcomes {
    double total = 0;
    double lost = 0;
  };

  void end_round(Time now, Duration queue_delay);
  [[nodiscard]] bool loss_has_risen();

  double chunks_ = min_chunks;
  std::optional<Duration> round_trip_;
  WindowedFilter<Duration, std::less<>> base_delay_{std::chrono::seconds{10}};
  Round round_;
  bool ever_congested_ = false;

  /// `base_` measures the loss that the link has at any rate, and `recent_` is compared with it.
  Outcomes base_;
  Outcomes recent_;
  Time last_loss_cut_ = Time::min();
  /// Since the loss was last at its base.
  int loss_cuts_ = 0;
};

}  // namespace tickwire
