// The client's estimates of round-trip time and packet loss, and their recent history.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "net/transport/transport.hpp"
#include "session.capnp.h"
#include "tickwire/client_types.hpp"

namespace tickwire {

using detail::LinkSample;

/// The client's clock as it travels in a pulse.
inline std::uint16_t clock_ms(Time time) {
  return static_cast<std::uint16_t>(time.time_since_epoch() / std::chrono::milliseconds{1});
}

/// The round trip of the pulse whose timestamp the snapshot echoes. Empty if it echoes none.
std::optional<Duration> echoed_round_trip(wire::Snapshot::Reader snapshot, Time arrived);

class LinkEstimator {
 public:
  explicit LinkEstimator(Duration snapshot_interval) : snapshot_interval_{snapshot_interval} {}

  /// `client_traffic` is the connection's traffic as the client counts it.
  void on_snapshot(wire::Snapshot::Reader snapshot, Time arrived, const Traffic& client_traffic);
  /// Datagram counters restart with each connection.
  void on_new_connection() { last_counts_.reset(); }

  [[nodiscard]] Duration round_trip() const { return round_trip_.value_or(Duration{}); }
  [[nodiscard]] double loss_up() const { return loss_up_; }
  [[nodiscard]] double loss_down() const { return loss_down_; }

  /// Both include the current `silence`, which no snapshot can have reported yet.
  [[nodiscard]] double loss_down_after(Duration silence) const;
  [[nodiscard]] std::vector<LinkSample> history(Duration silence) const;

 private:
  struct Counts {
    std::uint16_t sent_up = 0;
    std::uint16_t arrived_up = 0;
    std::uint16_t sent_down = 0;
    std::uint16_t arrived_down = 0;
  };

  LinkSample& sample_at(Time time);
  [[nodiscard]] double recent_loss(int LinkSample::* sent, int LinkSample::* arrived) const;

  Duration snapshot_interval_;
  std::deque<LinkSample> samples_;
  Time newest_sample_start_;
  std::optional<Time> last_arrival_;
  std::optional<Counts> last_counts_;
  double loss_up_ = 0;
  double loss_down_ = 0;
  std::optional<Duration> round_trip_;
};

}  // namespace tickwire
