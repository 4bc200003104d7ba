// All the enemies, from their spawning to their drops.
#pragma once

#include <vector>

#include "world/rules/combat/pickups.hpp"
#include "world/rules/enemies/enemy.hpp"

namespace cubes {

class Enemies {
 public:
  /// Enemies of one band turn on whoever hurts any of them. Strays leave when they lose their prey.
  using GroupId = int;
  static constexpr GroupId wave_group = -1;
  static constexpr std::size_t max_enemies = 400;

  Enemies(GameContext& context, HealthSystem& health, Pickups& pickups)
      : context_{context}, health_{health}, pickups_{pickups}, projectiles_{context, health} {}

  /// False if there is no room for another.
  bool spawn(Kind kind, Spot spot, GroupId group, std::optional<EntityId> target = std::nullopt);
  [[nodiscard]] int count_alive(GroupId group) const;

  /// A player's blow. False if the enemy is dead or gone.
  bool apply_hit(EntityId id, const Hit& hit, Person& attacker);

  void step();
  /// Removes every enemy, ember and pickup.
  void clear();

 private:
  struct Entry {
    EntityId id{};
    GroupId group = wave_group;
    Enemy enemy;
    /// Set once it is dead, and while it is a stray.
    std::optional<Tick> despawn_at;
  };

  void drop_loot(const Entity& dead);

  GameContext& context_;
  HealthSystem& health_;
  Pickups& pickups_;
  Projectiles projectiles_;
  /// In order of spawning, so that nothing depends on the ids that the library hands out.
  std::vector<Entry> entries_;
  SpatialGrid grid_;
};

}  // namespace cubes
