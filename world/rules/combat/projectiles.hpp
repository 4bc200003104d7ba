// The projectiles (embers) that spitters fire. They are slow enough to dodge, and terrain stops
// them.
#pragma once

#include <vector>

#include "world/rules/combat/health.hpp"

namespace cubes {

class Projectiles {
 public:
  Projectiles(GameContext& context, HealthSystem& health) : context_{context}, health_{health} {}

  void launch(Spot from, Point towards);
  void step();
  void clear();

 private:
  struct Projectile {
    EntityId id{};
    Entity entity;
    Point velocity;
    Tick despawn_at = 0;
  };

  /// Moves the projectile one tick. False if it hit something, left the land or expired.
  bool update(Projectile& projectile);

  GameContext& context_;
  HealthSystem& health_;
  std::vector<Projectile> projectiles_;
};

/// In units per tick.
inline constexpr Fixed projectile_speed = 10 * tile_side / Cubes::tick_rate;

}  // namespace cubes
