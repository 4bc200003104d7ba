// Where a spectator looks: at a player, or at a point that they move freely.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "client/scene/terrain.hpp"
#include "client/session/connection.hpp"
#include "client/session/seat_view.hpp"

namespace client {

/// It starts by following the first player. While the player that the user chose is absent, as
/// after a seek, it follows another.
class Viewpoint {
 public:
  /// In tiles above the ground.
  static constexpr float max_altitude = 12;

  void follow(cubes::EntityId id);
  /// A step of 1 is the next player and -1 the previous. From free flight, either returns to the
  /// player who was followed last.
  void follow_next(int step);
  /// These two start free flight from the current position. `by` is in tiles.
  void fly(glm::vec3 by);
  void change_land();

  /// Call once per frame, before reading the client's entities. Tells the client where to look.
  void direct(GameClient& client, const cubes::Roster& roster);
  /// Call after `direct`, with the client's entities.
  SeatView seat(std::span<const cubes::Sighting> entities, const Terrain& terrain);

  /// Whether the viewpoint has moved to another player or land since the last call.
  bool take_jump() { return std::exchange(jumped_, false); }

 private:
  void choose_player(const cubes::Roster& roster);
  void show(cubes::EntityId id);

  std::vector<cubes::EntityId> players_;
  /// The user's choice. The name tells that player from a later one with the same id.
  cubes::EntityId chosen_{};
  std::string chosen_name_;
  cubes::EntityId followed_{};
  bool flying_ = false;
  bool jumped_ = false;

  /// In tiles, with y above the ground. It moves along with a followed player.
  glm::vec3 at_{};
  cubes::Land land_ = cubes::Land::meadows;
  bool placed_ = false;
};

}  // namespace client
