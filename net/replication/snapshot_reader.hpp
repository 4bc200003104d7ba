// The client's side of delta compression: rebuilds each snapshot from its delta and its baseline.
#pragma once

#include <optional>
#include <vector>

#include "net/base/pooled_queue.hpp"
#include "net/wire/table.hpp"
#include "session.capnp.h"

namespace tickwire {

/// A decoded snapshot. It points into the SnapshotReader, and is valid until the next `read`.
struct SnapshotContent {
  const Baseline& tables;
  const DeferredFlags& deferred_entities;
  std::span<const PatchKey> patch_keys;
  /// The patches' records, contiguous and in the order of `patch_keys`.
  detail::Words patch_words;
};

class SnapshotReader {
 public:
  explicit SnapshotReader(const detail::GameInfo& game) : game_{game} {}

  /// `tick` is the snapshot's unwrapped tick, and must be later than `newest()`. Throws BadMessage.
  /// `with_entities` must be the same in every call. If it is false, their table stays empty.
  SnapshotContent read(Tick tick, wire::Snapshot::Reader snapshot, bool with_entities = true);

  [[nodiscard]] std::optional<Tick> newest() const {
    return baselines_.empty() ? std::nullopt : std::optional{baselines_.back().tick};
  }
  void prefetch_baselines(std::size_t depth) const { baselines_.prefetch_ends(depth); }

 private:
  const Baseline& find_baseline(Tick tick, Tick age);
  void read_patches(wire::Snapshot::Reader snapshot);

  detail::GameInfo game_;
  /// The snapshots that the server may still use as baselines.
  PooledQueue<Baseline> baselines_;
  DeferredFlags deferred_;
  std::vector<PatchKey> patch_keys_;
  std::vector<detail::Word> patch_words_;
};

}  // namespace tickwire
