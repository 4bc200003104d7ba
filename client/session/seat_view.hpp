// What one viewport is centred on: a local player, or a spectator's viewpoint.
#pragma once

#include <optional>
#include <vector>

#include "client/session/aiming.hpp"

namespace client {

enum class SeatRole {
  player,
  /// A spectator who follows a player. `SeatView::player` has only what the body reveals.
  follower,
  /// A spectator whose `body` is only the camera's position. If `id` is set, that player is about
  /// to come into view.
  camera,
};

struct SeatView {
  cubes::EntityId id{};
  cubes::Player player;
  /// `body` is the entity to draw, and `confirmed` is the same entity in the newest snapshot.
  cubes::Entity body;
  cubes::Entity confirmed;
  SeatRole role = SeatRole::player;
  /// The entities that this player can hit from its current position.
  std::vector<cubes::Sighting> attackable;
  Targets targets;
  std::optional<cubes::Tile> edit_target;
  /// Whether the player is digging or raising, or did so a moment ago.
  bool editing = false;
};

}  // namespace client
