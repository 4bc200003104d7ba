// What has changed in the public state of the world, between one snapshot interval and the next.
// Delayed spectators and replays are both made from a sequence of these. It has no Player, no
// owner's detail and no message that was sent to particular clients.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "net/wire/packing.hpp"
#include "net/wire/table.hpp"

namespace tickwire {

/// The first of a sequence holds the whole state. Each SharedPacket is one of the game's messages,
/// as `pack_payload` returns it.
struct WorldChanges {
  struct Placement {
    Place place;
    std::uint32_t warp = 0;

    friend bool operator==(const Placement&, const Placement&) = default;
  };
  struct Detail {
    EntityId id{};
    /// Null if it was removed.
    SharedPacket value;
  };
  struct Mark {
    std::uint8_t kind = 0;
    std::string text;
  };

  Tick tick = 0;
  /// Null unless it has changed.
  SharedPacket map;
  /// The entities that appeared or changed, and a placement for each row.
  Table entities;
  std::vector<Placement> placements;
  /// In ascending order.
  std::vector<EntityId> removed;
  /// Every player in play, in ascending order. Empty unless the list has changed.
  std::optional<std::vector<EntityId>> players;
  /// The total since the server started. `players` cannot tell, because ids are reused.
  std::uint32_t players_joined = 0;
  std::vector<PatchKey> patch_keys;
  /// The patches' records, contiguous and in the order of `patch_keys`.
  std::vector<detail::Word> patch_words;
  /// In ascending order of id. A detail can outlast its entity's time in play, as for a player who
  /// is away.
  std::vector<Detail> details;
  /// Always set, if the game has a Status.
  std::vector<detail::Word> status;
  std::vector<SharedPacket> messages;
  std::vector<Mark> marks;
};

}  // namespace tickwire
