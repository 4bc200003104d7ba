// The server state that is replicated to clients: entities and patches.
#pragma once

#include "net/replication/entity_store.hpp"
#include "net/replication/patch_store.hpp"
#include "net/replication/spatial_index.hpp"

namespace tickwire {

class ReplicatedState {
 public:
  explicit ReplicatedState(const detail::GameInfo& game_info)
      : game{game_info},
        entities{game.entity_words, TickRate{game.tick_rate}},
        index_{game.view_range} {}

  /// Call at the end of a tick, before writing its snapshots.
  void record(Tick ended) {
    tick = ended;
    entities.record(ended);
    index_stale_ = true;
  }

  const SpatialIndex& index() {
    if (index_stale_) index_.rebuild(entities);
    index_stale_ = false;
    return index_;
  }

  detail::GameInfo game;
  /// The last tick recorded.
  Tick tick = 0;
  EntityStore entities;
  PatchStore patches;

 private:
  SpatialIndex index_;
  bool index_stale_ = true;
};

}  // namespace tickwire
