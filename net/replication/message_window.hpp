// The congestion window for one client's reliable messages. It limits the bytes in flight, so that
// on a slow link messages wait at the server instead of delaying snapshots in the network.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace tickwire {

class MessageWindow {
 public:
  /// The queueing delay that the round trips of the last few snapshots show.
  enum class QueueDelay { none, low, high };

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  /// How much to send with one snapshot. Sending a whole window at once would build a queue that
  /// drains between bursts, so the minimum round trip would not reveal it.
  [[nodiscard]] std::size_t burst_bytes() const { return bytes_ < max_bytes ? bytes_ / 8 : bytes_; }

  /// `full` means that some messages had to wait.
  void record_use(std::size_t bytes_in_flight, bool full) {
    peak_in_flight_ = std::max(peak_in_flight_, bytes_in_flight);
    was_full_ = was_full_ || full;
  }

  /// The window for the messages sent before a goodbye. On a link that was congested recently, more
  /// would keep the goodbye from arriving within the second allowed for closing.
  [[nodiscard]] std::size_t closing_bytes() const { return recently_cut() ? 3 * bytes_ : SIZE_MAX; }

  /// The window shrinks at a lower queueing delay than the snapshot budget does. It grows only
  /// while it is full: by doubling, or slowly if it was cut recently.
  void adjust(QueueDelay queue_delay) {
    const std::size_t used = std::exchange(peak_in_flight_, 0);
    const bool full = std::exchange(was_full_, false);
    if (recently_cut()) --cautious_adjustments_left_;

    if (queue_delay == QueueDelay::high && used > 0) {
      cut_to(std::min(bytes_, used) / 2);
    } else if (queue_delay == QueueDelay::low && full) {
      cut_to(bytes_ * 3 / 4);
    } else if (full) {
      bytes_ = std::min(bytes_ + (recently_cut() ? bytes_ / 8 + 32 : bytes_), max_bytes);
    }
  }

 private:
  /// 60 ms of a 64 kbit/s link, and more than ordinary chat needs.
  static constexpr std::size_t min_bytes = 500;
  static constexpr std::size_t max_bytes = 8192;

  [[nodiscard]] bool recently_cut() const { return cautious_adjustments_left_ > 0; }

  void cut_to(std::size_t bytes) {
    bytes_ = std::max(bytes, min_bytes);
    // About 5 s.
    cautious_adjustments_left_ = 20;
  }

  std::size_t bytes_ = 2 * min_bytes;
  std::size_t peak_in_flight_ = 0;
  bool was_full_ = false;
  int cautious_adjustments_left_ = 0;
};

}  // namespace tickwire
