// Keeps a client from filling a narrow uplink.
//
// The later the server's answers come, the more copies each pulse carries and the more ENet
// resends, so a queue on the path would feed itself. While the round trip shows such a queue,
// datagrams leave only as fast as the narrowest useful link carries them. Loss never brakes.
// A long silence does, since a queue that grew unseen would keep every new dial from getting
// through.
#pragma once

#include <algorithm>
#include <optional>

#include "net/base/windowed_best.hpp"
#include "net/transport/transport.hpp"

namespace tickwire {

class UplinkPacer {
 public:
  void note_round_trip(Time now, Duration round_trip) {
    shortest_.add(now, round_trip);
    queued_ = round_trip > shortest_.best() + queued_excess;

    smoothed_ += (round_trip - smoothed_) / 4;
    if (smoothed_ <= shortest_.best() + queued_excess) {
      trial_.reset();
    } else if (!trial_) {
      trial_ = Trial{.start = now};
      ever_needed_ = true;
    } else if (now - trial_->start >= trial_length) {
      // Braking drained nothing, so the path itself has become longer.
      const bool level =
          trial_->level && std::chrono::abs(smoothed_ - *trial_->level) < clear_change;
      if (level && smoothed_ < longest_path) shortest_.forget();
      trial_ = Trial{now, smoothed_};
    }
  }

  /// Whether a queue has ever lasted for several round trips.
  [[nodiscard]] bool ever_needed() const { return ever_needed_; }

  /// Before each send, with the totals so far.
  bool allows(Time now, const Traffic& traffic, Duration silence) {
    const std::uint64_t total = traffic.bytes_sent + header_bytes * traffic.datagrams_sent;
    const auto bytes = static_cast<std::int64_t>(total - total_bytes_);
    total_bytes_ = total;
    if (!queued_ && silence < long_silence) return true;

    paid_until_ = std::max(paid_until_, now) + bytes * time_per_byte;
    return paid_until_ - now <= free_bytes * time_per_byte;
  }

 private:
  /// A stretch of braking. The first has no level, since a queue still grows in it.
  struct Trial {
    Time start;
    std::optional<Duration> level;
  };

  static constexpr Duration trial_length = std::chrono::milliseconds{1500};
  static constexpr Duration clear_change = std::chrono::milliseconds{100};
  /// A link barely wider than the brake stays level too, and its queue must not become the norm.
  static constexpr Duration longest_path = std::chrono::milliseconds{400};
  static constexpr Duration queued_excess = std::chrono::milliseconds{200};
  static constexpr Duration long_silence = std::chrono::seconds{2};
  /// 24 kbit/s, with the headers of IP and UDP.
  static constexpr Duration time_per_byte = std::chrono::microseconds{333};
  static constexpr std::uint64_t header_bytes = 28;
  /// Wi-Fi that held its packets for a moment looks the same, and is best met at full rate.
  static constexpr std::int64_t free_bytes = 1500;

  WindowedBest<Duration, std::less<>> shortest_{std::chrono::seconds{15}};
  bool queued_ = false;
  bool ever_needed_ = false;
  Duration smoothed_{};
  std::optional<Trial> trial_;
  std::uint64_t total_bytes_ = 0;
  Time paid_until_ = Time::min();
};

}  // namespace tickwire
