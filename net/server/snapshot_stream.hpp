// The unreliable channel of one connection, on the server. Writes snapshots, and reads their
// acknowledgements and round trips from pulses, the client's unreliable packets.
#pragma once

#include <array>
#include <optional>

#include "net/base/ticks.hpp"
#include "net/base/windowed_filter.hpp"
#include "net/replication/congestion_control.hpp"
#include "net/replication/snapshot_writer.hpp"
#include "net/transport/transport.hpp"

namespace tickwire {

/// When each of the server's ticks is due.
struct Schedule {
  Time start;
  TickRate rate;

  [[nodiscard]] Time time_of(Tick tick) const { return start + rate.span(tick); }
  [[nodiscard]] Tick tick_at(Time time) const { return rate.whole_ticks(time - start); }
};

class SnapshotStream {
 public:
  SnapshotStream(const Schedule& schedule, Protocol protocol)
      : writer_{max_unreliable_bytes(protocol)}, schedule_{schedule} {}

  /// `last_command` is the newest command received, including those in the pulse.
  void on_pulse(wire::Pulse::Reader pulse, CommandNumber last_command, Time arrived, Tick now);

  /// Whether to send a snapshot on this tick. Mostly false while earlier snapshots are overdue.
  [[nodiscard]] bool ready(Tick now) const;

  /// How long ENet must wait before it resends. Until a later snapshot is acknowledged, a reliable
  /// packet is more likely to be queued than lost.
  [[nodiscard]] Duration min_resend_delay(Tick now) const;

  /// Fills in every field except the session's own: its command and message counters.
  void write(const ReplicatedState& state, const Recipient& recipient, const Traffic& traffic,
             Time now, wire::Snapshot::Builder snapshot);

  /// The limit for lag compensation: how far behind the server an honest client's view can be when
  /// its command arrives.
  [[nodiscard]] Tick max_plausible_lag() const;

  /// The newest snapshot that the client had when it made a recent command. 0 if that is not known.
  [[nodiscard]] Tick newest_snapshot_at(CommandNumber command) const;

  [[nodiscard]] Duration round_trip() const { return round_trip_.value_or(Duration{}); }
  [[nodiscard]] std::size_t budget_bytes() const { return congestion_.budget_bytes(); }
  MessageWindow& message_window() { return congestion_.message_window(); }
  [[nodiscard]] const SnapshotWriter& writer() const { return writer_; }
  SnapshotWriter& writer() { return writer_; }

 private:
  struct Echo {
    std::uint16_t clock_ms = 0;
    Time arrived;
  };

  struct Acknowledgement {
    /// The first command that the client made after it received the snapshot.
    CommandNumber first_command = 0;
    Tick snapshot = 0;
  };

  SnapshotWriter writer_;
  CongestionControl congestion_;
  std::optional<Duration> round_trip_;
  std::optional<Echo> echo_;
  Tick first_written_ = 0;
  Tick last_written_ = 0;
  Tick next_traffic_report_ = 0;
  /// Newest first. Enough for the time that a command waits in its queue.
  std::array<Acknowledgement, 16> acknowledgements_{};
  Schedule schedule_;
  /// The greatest recent age of the newest acknowledged snapshot. A client's interpolation delay
  /// follows the same measure, taken on the client over a shorter time.
  WindowedFilter<Tick, std::greater<>> max_ack_age_{std::chrono::seconds{15}};
};

}  // namespace tickwire
