// Limits the messages under way to one client, so that on a narrow link they queue at the server
// and not in front of its snapshots.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace tickwire {

class MessageWindow {
 public:
  /// How long a queue the round trips of the last few snapshots show.
  enum class Queue { none, short_one, long_one };

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  /// With one snapshot. A whole window at once would make a queue that drains between the bursts,
  /// which the lowest round trip does not show.
  [[nodiscard]] std::size_t burst_bytes() const {
    return bytes_ < most_bytes ? bytes_ / 8 : bytes_;
  }

  /// `full` if messages had to wait.
  void note_use(std::size_t bytes_in_flight, bool full) {
    most_under_way_ = std::max(most_under_way_, bytes_in_flight);
    was_full_ = was_full_ || full;
  }

  /// What may go before a goodbye. On a link that is known to be narrow, more would keep the
  /// goodbye from arriving in the second that closing may take.
  [[nodiscard]] std::size_t closing_bytes() const { return narrow() ? 3 * bytes_ : SIZE_MAX; }

  /// It shrinks at a shorter queue than the snapshots' budget does, and grows only while it is
  /// full: fast, unless it was too large of late.
  void judge(Queue queue) {
    const std::size_t used = std::exchange(most_under_way_, 0);
    const bool full = std::exchange(was_full_, false);
    if (narrow()) --judgements_until_wide_;

    if (queue == Queue::long_one && used > 0) {
      cut_to(std::min(bytes_, used) / 2);
    } else if (queue == Queue::short_one && full) {
      cut_to(bytes_ * 3 / 4);
    } else if (full) {
      bytes_ = std::min(bytes_ + (narrow() ? bytes_ / 8 + 32 : bytes_), most_bytes);
    }
  }

 private:
  /// 60 ms of a 64 kbit/s link, and more than ordinary chat needs.
  static constexpr std::size_t least_bytes = 500;
  static constexpr std::size_t most_bytes = 8192;

  [[nodiscard]] bool narrow() const { return judgements_until_wide_ > 0; }

  void cut_to(std::size_t bytes) {
    bytes_ = std::max(bytes, least_bytes);
    // About 5 s.
    judgements_until_wide_ = 20;
  }

  std::size_t bytes_ = 2 * least_bytes;
  std::size_t most_under_way_ = 0;
  bool was_full_ = false;
  int judgements_until_wide_ = 0;
};

}  // namespace tickwire
