// Rebuilds one connection's snapshots from their deltas.
#pragma once

#include <optional>
#include <vector>

#include "net/base/pooled_queue.hpp"
#include "net/wire/table.hpp"
#include "session.capnp.h"

namespace tickwire {

/// What one snapshot says. It refers to its reader, until that reads again.
struct SnapshotContent {
  const Baseline& tables;
  const DeferredFlags& deferred_entities;
  std::span<const PatchKey> patch_keys;
  /// The patches' records, end to end.
  detail::Words patch_words;
};

class SnapshotReader {
 public:
  explicit SnapshotReader(const detail::GameInfo& game) : game_{game} {}

  /// `tick` is the snapshot's, unwrapped, and later than `newest`. Throws BadMessage.
  SnapshotContent read(Tick tick, wire::Snapshot::Reader snapshot);

  [[nodiscard]] std::optional<Tick> newest() const {
    return baselines_.empty() ? std::nullopt : std::optional{baselines_.back().tick};
  }

 private:
  const Baseline& find_baseline(Tick tick, Tick age);
  void read_patches(wire::Snapshot::Reader snapshot);

  detail::GameInfo game_;
  /// Those that the server may still use as baselines.
  PooledQueue<Baseline> baselines_;
  DeferredFlags deferred_;
  std::vector<PatchKey> patch_keys_;
  std::vector<detail::Word> patch_words_;
};

}  // namespace tickwire
