// Writes one connection's snapshots, each a delta against the newest that it has acknowledged.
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

class SnapshotWriter {
 public:
  /// The snapshots after the acknowledged one.
  struct InFlight {
    std::size_t count = 0;
    Tick oldest_age = 0;
  };

  /// Fills in the tick, the baseline, the tables and the patches, leaving the whole small enough
  /// for one datagram. Gives about how much of the budget it spent.
  std::size_t write(ReplicatedState& state, const Table& players, const Table& status,
                    std::size_t budget_bytes, wire::Snapshot::Builder snapshot);

  /// False if this is no news. Throws BadMessage for a tick that is yet to be sent.
  bool acknowledge(Tick tick);

  [[nodiscard]] std::optional<Tick> acknowledged() const { return acknowledged_; }
  [[nodiscard]] InFlight in_flight(Tick now) const;
  [[nodiscard]] const InterestSet& interest() const { return interest_; }

 private:
  struct SentSnapshot {
    Tick tick = 0;
    std::vector<PatchKey> patches;
    Table players;
    Table status;
    SentEntities entities;
  };

  /// Null if there is none. Forgets what has become too old to be one.
  const SentSnapshot* find_baseline(const ReplicatedState& state);

  InterestSet interest_;
  PatchSender patch_sender_;
  /// From the acknowledged one on.
  PooledQueue<SentSnapshot> sent_;
  std::optional<Tick> acknowledged_;
};

}  // namespace tickwire
