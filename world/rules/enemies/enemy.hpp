// The AI of one enemy: choosing a target, chasing it and attacking.
#pragma once

#include <optional>
#include <vector>

#include "world/rules/combat/projectiles.hpp"
#include "world/rules/enemies/separation.hpp"
#include "world/shared/movement.hpp"

namespace cubes {

/// What an enemy reads and changes during one tick.
struct EnemyContext {
  GameContext& game;
  HealthSystem& health;
  Projectiles& projectiles;
  /// The living enemies, so that each can steer away from the others.
  const SpatialGrid& enemy_grid;
  /// Path searches are expensive, so each tick allows only a few.
  int searches_left = 0;
};

class Enemy {
 public:
  Enemy(Kind kind, Spot spot, Angle facing);

  [[nodiscard]] const Entity& entity() const { return entity_; }
  [[nodiscard]] bool alive() const { return entity_.health > 0; }
  [[nodiscard]] bool has_target() const { return target_.has_value(); }

  /// Targets this player, unless the enemy already has a target.
  void alert(EntityId player);
  /// The enemy must be alive. True if the hit killed it.
  bool apply_hit(const Hit& hit);
  void step(EntityId id, EnemyContext& context);

 private:
  void choose_target(EnemyContext& context);
  void plan_path(EnemyContext& context, const Player& target);
  Point chase(EnemyContext& context, const Player& target);
  [[nodiscard]] bool can_attack(const Ground& ground, const Player& target, Fixed margin) const;
  void attack(EnemyContext& context, const Player& target);
  [[nodiscard]] Point attack_origin() const;
  Motion motion() { return {entity_.at, rise_, push_x_, push_z_}; }

  Entity entity_;
  Separation separation_;
  Fixed rise_ = 0;
  Fixed push_x_ = 0;
  Fixed push_z_ = 0;

  std::optional<EntityId> target_;
  /// The target's position one tick ago.
  Point previous_target_at_;
  /// In reverse order: the next tile is last. Empty while heading straight for the target.
  std::vector<Tile> path_;
  bool blocked_ = false;

  /// Ticks until the enemy next picks a target and a path, until its attack lands, and until it may
  /// start another attack.
  int think_wait_ = 0;
  int wind_up_ = 0;
  int cooldown_ = 0;
};

}  // namespace cubes
