// Keeps a client from filling a narrow uplink.
//
// The later the server's answers come, the more copies each pulse carries and the more ENet
// resends, so a queue on the path would feed itself. While the round trip shows such a queue,
// datagrams leave only as fast as the narrowest useful link carries them. Loss never brakes.
#pragma once

#include <algorithm>

#include "replication/recent_best.hpp"
#include "transport/transport.hpp"

namespace tickwire {

class UpstreamBrake {
 public:
  void note_round_trip(Time now, Duration round_trip) {
    shortest_.add(now, round_trip);
    queued_ = round_trip > shortest_.best() + queued_excess;
  }

  /// Before each send, with the totals so far.
  bool allows(Time now, const Traffic& traffic) {
    const std::uint64_t total = traffic.bytes_sent + header_bytes * traffic.datagrams_sent;
    const auto bytes = static_cast<std::int64_t>(total - total_bytes_);
    total_bytes_ = total;
    if (!queued_) return true;

    paid_until_ = std::max(paid_until_, now) + bytes * time_per_byte;
    return paid_until_ - now <= free_bytes * time_per_byte;
  }

 private:
  static constexpr Duration queued_excess = std::chrono::milliseconds{200};
  /// 24 kbit/s, with the headers of IP and UDP.
  static constexpr Duration time_per_byte = std::chrono::microseconds{333};
  static constexpr std::uint64_t header_bytes = 28;
  /// Wi-Fi that held its packets for a moment looks the same, and is best met at full rate.
  static constexpr std::int64_t free_bytes = 1500;

  RecentBest<Duration, std::less<>> shortest_{std::chrono::seconds{15}};
  bool queued_ = false;
  std::uint64_t total_bytes_ = 0;
  Time paid_until_ = Time::min();
};

}  // namespace tickwire
