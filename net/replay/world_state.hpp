// The public state of the world at one frame: the sum of all WorldChanges so far.
#pragma once

#include <map>
#include <vector>

#include "net/replay/frame_coding.hpp"
#include "net/replay/record_array.hpp"
#include "net/replication/patch_map.hpp"
#include "net/replication/world_changes.hpp"

namespace tickwire {

class WorldState {
 public:
  explicit WorldState(RecordWidths widths) : entities{widths.entity}, widths_{widths} {}

  /// Throws BadMessage if the state would exceed a replay's limits.
  void apply(const WorldChanges& changes);
  /// The changes that lead from an empty world to this one.
  [[nodiscard]] WorldChanges whole() const;

  Tick tick = 0;
  SharedPacket map;
  RecordArray entities;
  std::vector<EntityId> players;
  PatchMap patches;
  std::map<EntityId, SharedPacket> details;
  std::vector<detail::Word> status;

 private:
  RecordWidths widths_;
};

}  // namespace tickwire
