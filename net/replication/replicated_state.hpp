// The server state that is replicated to clients: entities, patches and details.
#pragma once

#include <functional>
#include <mutex>

#include "net/replication/detail_store.hpp"
#include "net/replication/entity_store.hpp"
#include "net/replication/patch_store.hpp"
#include "net/replication/spatial_index.hpp"
#include "tickwire/server_types.hpp"

namespace tickwire {

/// One point from which a client sees the world. A spectator's seat has the entity id 0.
struct Viewer {
  Seat seat;
  Place place;
};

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

  /// Builds the index on its first use in a tick. Several threads may call this at once.
  const SpatialIndex& index() {
    const std::scoped_lock lock{index_mutex_};
    if (index_stale_) index_.rebuild(entities);
    index_stale_ = false;
    return index_;
  }

  void remove_entity(EntityId id) {
    entities.release(id);
    details.clear(id);
  }

  detail::GameInfo game;
  /// The last tick recorded.
  Tick tick = 0;
  EntityStore entities;
  PatchStore patches;
  DetailStore details;
  /// Empty unless the game decides what each player sees.
  std::function<Interest(Seat viewer, EntityId id)> interest_hook;

 private:
  std::mutex index_mutex_;
  SpatialIndex index_;
  bool index_stale_ = true;
};

}  // namespace tickwire
