// Finds the changes to a ReplicatedState, and applies them to another.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "net/replication/replicated_state.hpp"
#include "net/replication/world_changes.hpp"

namespace tickwire {

class ChangeTracker {
 public:
  /// Adds the entities, patches and details that have changed since the last call.
  void collect(const ReplicatedState& state, WorldChanges& changes);

 private:
  void collect_entities(const EntityStore& entities, WorldChanges& changes);
  void collect_patches(const PatchStore& patches, WorldChanges& changes);
  void collect_details(const DetailStore& details, WorldChanges& changes);

  /// Indexed by id. The placement is empty for an entity that was not in play.
  std::vector<std::optional<WorldChanges::Placement>> placements_;
  std::vector<detail::Word> words_;
  std::vector<SharedPacket> details_;
  /// Empty before the first call.
  std::optional<std::uint64_t> edits_seen_;
};

/// `state` must be changed in no other way.
void apply_changes(const WorldChanges& changes, ReplicatedState& state);

}  // namespace tickwire
