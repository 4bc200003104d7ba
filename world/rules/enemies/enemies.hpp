// Owns all enemies: spawns and updates them, applies damage and drops their loot.
#pragma once

#include <vector>

#include "world/rules/combat/pickups.hpp"
#include "world/rules/enemies/enemy.hpp"

namespace cubes {

class Enemies {
 public:
  /// When an enemy is hit, its whole group is alerted to the attacker. Enemies in `wave_group`
  /// despawn after a while without a target.
  using GroupId = int;
  static constexpr GroupId wave_group = -1;
  static constexpr std::size_t max_enemies = 400;

  Enemies(GameContext& context, HealthSystem& health, Pickups& pickups)
      : context_{context}, health_{health}, pickups_{pickups}, projectiles_{context, health} {}

  /// False if the limit on enemies or entities has been reached.
  bool spawn(Kind kind, Spot spot, GroupId group, std::optional<EntityId> target = std::nullopt);
  [[nodiscard]] int count_alive(GroupId group) const;

  /// Applies a player's hit. False if the enemy is already dead or gone.
  bool apply_hit(EntityId id, const Hit& hit, Profile& attacker);

  void step();
  /// Removes every enemy, projectile and pickup.
  void clear();

 private:
  struct Entry {
    EntityId id{};
    GroupId group = wave_group;
    Enemy enemy;
    /// Set for dead enemies, and for those in `wave_group`.
    std::optional<Tick> despawn_at;
  };

  void drop_loot(const Entity& dead);

  GameContext& context_;
  HealthSystem& health_;
  Pickups& pickups_;
  Projectiles projectiles_;
  /// In spawn order, so that nothing depends on entity ids, which the library assigns.
  std::vector<Entry> entries_;
  SpatialGrid grid_;
};

}  // namespace cubes
