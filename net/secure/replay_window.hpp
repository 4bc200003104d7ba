// Remembers which datagram counters have arrived, so that no datagram is accepted twice.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>

namespace tickwire::secure {

class ReplayWindow {
 public:
  /// A datagram is refused once this many later ones have been sent. That takes seconds.
  static constexpr std::uint64_t size = 512;

  [[nodiscard]] bool is_newest(std::uint64_t counter) const { return counter >= next_; }
  [[nodiscard]] bool leaves_gap(std::uint64_t counter) const { return counter > next_; }

  [[nodiscard]] bool accepts(std::uint64_t counter) const {
    return is_newest(counter) || (next_ - counter <= size && !seen_[counter % size]);
  }

  /// Call only for an authentic datagram.
  void record(std::uint64_t counter) {
    for (std::uint64_t missed = next_; missed < std::min(counter, next_ + size); ++missed) {
      seen_[missed % size] = false;
    }
    seen_[counter % size] = true;
    next_ = std::max(next_, counter + 1);
  }

 private:
  std::uint64_t next_ = 0;
  std::bitset<size> seen_;
};

}  // namespace tickwire::secure
