// One enemy: how it picks a player, gets to them and strikes.
#pragma once

#include <optional>
#include <vector>

#include "world/rules/combat/projectiles.hpp"
#include "world/shared/movement.hpp"

namespace cubes {

/// What an enemy acts on in one tick.
struct Hunt {
  Stage& stage;
  Wounds& wounds;
  Embers& embers;
  /// The living enemies, which keep out of each other's way.
  const Grid& pack;
  /// Searches for a route are dear, so each tick allows only a few.
  int searches_left = 0;
};

class Enemy {
 public:
  Enemy(Kind kind, Spot spot, Angle facing);

  [[nodiscard]] const Entity& entity() const { return entity_; }
  [[nodiscard]] bool alive() const { return entity_.health > 0; }
  [[nodiscard]] bool hunting() const { return prey_.has_value(); }

  /// Goes for this player, unless it has prey already.
  void provoke(EntityId player);
  /// It must be alive. True if the blow killed it.
  bool suffer(const Blow& blow);
  void step(Hunt& hunt);

 private:
  void choose_prey(Hunt& hunt);
  void plan(Hunt& hunt, const Player& prey);
  Point chase(Hunt& hunt, const Player& prey);
  [[nodiscard]] Point elbow_room(const Hunt& hunt) const;
  [[nodiscard]] bool can_strike(const Ground& ground, const Player& prey, Fixed slack) const;
  void strike(Hunt& hunt, const Player& prey);
  [[nodiscard]] Point mouth() const;
  Motion motion() { return {entity_.at, rise_, push_x_, push_z_}; }

  Entity entity_;
  Fixed rise_ = 0;
  Fixed push_x_ = 0;
  Fixed push_z_ = 0;

  std::optional<EntityId> prey_;
  /// Where the prey was a tick ago.
  Point prey_was_;
  /// The next tile last. Empty while it heads straight for its prey.
  std::vector<Tile> route_;
  bool blocked_ = false;

  /// Ticks until it looks around, until its blow lands, and until it may start another.
  int think_wait_ = 0;
  int wind_up_ = 0;
  int rest_ = 0;
};

}  // namespace cubes
