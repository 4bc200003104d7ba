// The link model: delay, loss and rate limits in one direction. It has no clock and no socket, so
// the virtual network, the shaped socket and the proxy all share it.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "net/netsim/loss_model.hpp"
#include "net/platform/platform.hpp"
#include "tickwire/link.hpp"

namespace tickwire {

struct LinkCounts {
  std::uint64_t sent = 0;
  std::uint64_t dropped = 0;
};

/// A datagram in flight.
struct QueuedDatagram {
  Route route;
  /// The port that goes with `route.local_ip`, where the owner has more than one.
  std::uint16_t local_port = 0;
  std::vector<std::byte> bytes;
  /// When the datagram leaves the link. The queue sets this.
  Time due;
};

/// Mahimahi's queue: datagrams share the bytes of each delivery slot, and unused bytes are not
/// saved.
class TraceQueue {
 public:
  TraceQueue(std::shared_ptr<const Trace> trace, Time start);

  /// Returns when the datagram's last byte leaves, or nothing if `limit` datagrams are queued.
  std::optional<Time> admit(Time now, std::size_t wire_bytes, std::size_t limit);

 private:
  [[nodiscard]] Time slot_time() const;
  void skip_to(Time now);

  std::shared_ptr<const Trace> trace_;
  Time start_;
  /// Keeps counting when the trace repeats.
  std::size_t slot_ = 0;
  std::size_t slot_bytes_used_ = 0;
  std::deque<Time> departures_;
};

class LinkQueue {
 public:
  /// A trace starts at `now`.
  LinkQueue(const Link& link, std::uint64_t seed, Time now);

  /// Datagrams in flight are not affected, and an unchanged trace keeps its position.
  void set_link(const Link& link, Time now);

  /// Holds back every datagram until `time`, and then releases them in order.
  void hold_until(Time time) { held_until_ = time; }
  /// Drops every datagram that is pushed before `time`.
  void black_out_until(Time time);
  [[nodiscard]] Time blackout_end() const { return blackout_end_; }

  void push(Time now, QueuedDatagram queued);
  std::optional<QueuedDatagram> pop(Time now);
  [[nodiscard]] std::optional<Time> next_due() const;

  /// Whether a datagram pushed now would come straight out, untouched.
  [[nodiscard]] bool transparent(Time now) const;

  [[nodiscard]] LinkCounts counts() const { return counts_; }
  [[nodiscard]] std::size_t datagrams_in_flight() const { return heap_.size(); }
  [[nodiscard]] std::size_t bytes_in_flight() const { return bytes_in_flight_; }

 private:
  struct Entry {
    QueuedDatagram queued;
    std::uint64_t order = 0;
    bool corrupted = false;
  };

  static bool due_later(const Entry& a, const Entry& b);

  bool should_drop(Time now);
  bool skips_delay();
  /// False if the datagram will never be delivered.
  bool schedule(Time start, QueuedDatagram queued);

  Link link_;
  bool perfect_ = true;
  Random random_;
  std::unique_ptr<TraceQueue> trace_queue_;
  LossModel loss_;
  CorrelatedRandom jitter_;
  CorrelatedRandom duplicate_;
  CorrelatedRandom reorder_;
  CorrelatedRandom corrupt_;
  std::int64_t delayed_since_reorder_ = 0;
  Time wire_free_at_;
  Time held_until_;
  Time blackout_end_;

  std::vector<Entry> heap_;
  std::uint64_t next_order_ = 0;
  std::size_t bytes_in_flight_ = 0;
  LinkCounts counts_;
};

}  // namespace tickwire
