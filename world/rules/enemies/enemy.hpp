// One enemy: how it picks a player, gets to them and strikes.
#pragma once

#include <optional>
#include <vector>

#include "world/rules/combat/projectiles.hpp"
#include "world/shared/movement.hpp"

namespace cubes {

/// What an enemy acts on in one tick.
struct EnemyContext {
  GameContext& game;
  HealthSystem& health;
  Projectiles& projectiles;
  /// The living enemies, which keep out of each other's way.
  const SpatialGrid& enemy_grid;
  /// Searches for a route are dear, so each tick allows only a few.
  int searches_left = 0;
};

class Enemy {
 public:
  Enemy(Kind kind, Spot spot, Angle facing);

  [[nodiscard]] const Entity& entity() const { return entity_; }
  [[nodiscard]] bool alive() const { return entity_.health > 0; }
  [[nodiscard]] bool has_target() const { return target_.has_value(); }

  /// Goes for this player, unless it has prey already.
  void alert(EntityId player);
  /// It must be alive. True if the blow killed it.
  bool apply_hit(const Hit& hit);
  void step(EnemyContext& context);

 private:
  void choose_target(EnemyContext& context);
  void plan_path(EnemyContext& context, const Player& target);
  Point chase(EnemyContext& context, const Player& target);
  [[nodiscard]] Point separation(const EnemyContext& context) const;
  [[nodiscard]] bool can_attack(const Ground& ground, const Player& target, Fixed margin) const;
  void attack(EnemyContext& context, const Player& target);
  [[nodiscard]] Point attack_origin() const;
  Motion motion() { return {entity_.at, rise_, push_x_, push_z_}; }

  Entity entity_;
  Fixed rise_ = 0;
  Fixed push_x_ = 0;
  Fixed push_z_ = 0;

  std::optional<EntityId> target_;
  /// Where the prey was a tick ago.
  Point previous_target_at_;
  /// The next tile last. Empty while it heads straight for its prey.
  std::vector<Tile> path_;
  bool blocked_ = false;

  /// Ticks until it looks around, until its blow lands, and until it may start another.
  int think_wait_ = 0;
  int wind_up_ = 0;
  int cooldown_ = 0;
};

}  // namespace cubes
