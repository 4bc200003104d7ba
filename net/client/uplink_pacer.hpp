// Congestion control for the client's uplink: a token bucket that paces what the client sends.
//
// The later the server's acknowledgements come, the more command copies each pulse carries and the
// more ENet resends, so a queue on the path would keep growing. While the round trip shows such a
// queue, the client sends only as fast as the slowest playable link. It also does so after a long
// silence, since an undetected queue would block every attempt to reconnect. Packet loss alone
// never triggers pacing.
#pragma once

#include <algorithm>
#include <optional>

#include "net/base/windowed_filter.hpp"
#include "net/transport/transport.hpp"

namespace tickwire {

class UplinkPacer {
 public:
  void on_round_trip(Time now, Duration round_trip) {
    min_round_trip_.add(now, round_trip);
    queue_detected_ = round_trip > min_round_trip_.best() + queue_delay_threshold;

    smoothed_round_trip_ += (round_trip - smoothed_round_trip_) / 4;
    if (smoothed_round_trip_ <= min_round_trip_.best() + queue_delay_threshold) {
      period_.reset();
    } else if (!period_) {
      period_ = PacingPeriod{.start = now};
      ever_congested_ = true;
    } else if (now - period_->start >= period_length) {
      // If pacing did not change the round trip, the path has become longer and is not congested.
      const bool unchanged =
          period_->plateau &&
          std::chrono::abs(smoothed_round_trip_ - *period_->plateau) < plateau_tolerance;
      if (unchanged && smoothed_round_trip_ < max_path_round_trip) min_round_trip_.reset();
      period_ = PacingPeriod{now, smoothed_round_trip_};
    }
  }

  /// Whether a queue has ever lasted for several round trips.
  [[nodiscard]] bool ever_congested() const { return ever_congested_; }

  /// Whether the client may send now. Call before each send, with the traffic totals so far.
  bool allows(Time now, const Traffic& traffic, Duration silence) {
    const std::uint64_t total = traffic.bytes_sent + header_bytes * traffic.datagrams_sent;
    const auto bytes = static_cast<std::int64_t>(total - total_bytes_);
    total_bytes_ = total;
    if (!queue_detected_ && silence < long_silence) return true;

    bucket_full_at_ = std::max(bucket_full_at_, now) + bytes * time_per_byte;
    return bucket_full_at_ - now <= burst_bytes * time_per_byte;
  }

 private:
  /// One period of continuous pacing. `plateau` is the round trip at its start. The first period
  /// has none, since the queue is still growing then.
  struct PacingPeriod {
    Time start;
    std::optional<Duration> plateau;
  };

  static constexpr Duration period_length = std::chrono::milliseconds{1500};
  static constexpr Duration plateau_tolerance = std::chrono::milliseconds{100};
  /// A link barely faster than the paced rate also gives a steady round trip. So that its queue is
  /// not taken for a longer path, a round trip above this never resets the minimum.
  static constexpr Duration max_path_round_trip = std::chrono::milliseconds{400};
  static constexpr Duration queue_delay_threshold = std::chrono::milliseconds{200};
  static constexpr Duration long_silence = std::chrono::seconds{2};
  /// 24 kbit/s, including the IP and UDP headers.
  static constexpr Duration time_per_byte = std::chrono::microseconds{333};
  static constexpr std::uint64_t header_bytes = 28;
  /// A brief Wi-Fi stall looks like congestion, but recovers best at the full rate.
  static constexpr std::int64_t burst_bytes = 1500;

  WindowedFilter<Duration, std::less<>> min_round_trip_{std::chrono::seconds{15}};
  bool queue_detected_ = false;
  bool ever_congested_ = false;
  Duration smoothed_round_trip_{};
  std::optional<PacingPeriod> period_;
  std::uint64_t total_bytes_ = 0;
  Time bucket_full_at_ = Time::min();
};

}  // namespace tickwire
