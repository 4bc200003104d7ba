// Writes one connection's snapshots. Each is a delta against a baseline: the newest snapshot that
// the client has acknowledged.
#pragma once

#include <optional>
#include <vector>

#include "net/base/pooled_queue.hpp"
#include "net/replication/entity_delta.hpp"
#include "net/replication/interest_set.hpp"
#include "net/replication/patch_sender.hpp"
#include "net/wire/table.hpp"
#include "session.capnp.h"

namespace tickwire {

/// The parts of a snapshot that depend on who receives it.
struct Recipient {
  std::span<const Viewer> viewers;
  const Table& players;
  const Table& status;
  /// How much of the snapshot its shared bodies have already taken.
  std::size_t body_bytes = 0;
};

class SnapshotWriter {
 public:
  /// The snapshots sent after the newest acknowledged one.
  struct InFlight {
    std::size_t count = 0;
    Tick oldest_age = 0;
  };

  explicit SnapshotWriter(std::size_t max_packet_bytes) : max_packet_bytes_{max_packet_bytes} {}

  /// Fills in the tick, the baseline, the tables and the patches, so that the snapshot fits in one
  /// datagram. Returns roughly how many bytes of the budget it used.
  std::size_t write(const ReplicatedState& state, const Recipient& recipient,
                    std::size_t budget_bytes, wire::Snapshot::Builder snapshot);

  /// Returns false for a duplicate or older acknowledgement. Throws BadMessage for a future tick.
  bool acknowledge(Tick tick);

  [[nodiscard]] std::optional<Tick> acknowledged() const { return acknowledged_; }
  [[nodiscard]] InFlight in_flight(Tick now) const;

  /// The writer itself has the depth 0.
  void prefetch_for_acknowledge(std::size_t depth) const;
  void prefetch_for_write(std::size_t depth) const;

  [[nodiscard]] const InterestSet& interest() const { return interest_; }
  /// Update it before each `write`.
  InterestSet& interest() { return interest_; }

 private:
  struct SentSnapshot {
    Tick tick = 0;
    std::vector<PatchKey> patches;
    Table players;
    Table status;
    SentEntities entities;

    void prefetch_contents() const;
  };

  /// Returns null if there is no usable baseline. Discards snapshots too old to become one.
  const SentSnapshot* find_baseline(const ReplicatedState& state);
  void count_in_flight();

  std::size_t max_packet_bytes_;
  InterestSet interest_;
  PatchSender patch_sender_;
  /// The newest acknowledged snapshot, and all sent after it.
  PooledQueue<SentSnapshot> sent_;
  std::optional<Tick> acknowledged_;
  /// Copied from `sent_`, so that `in_flight` follows no pointer.
  std::size_t in_flight_ = 0;
  Tick oldest_in_flight_ = 0;
};

}  // namespace tickwire
