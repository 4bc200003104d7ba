#include "tank_rules.hpp"

#include <cmath>
#include <numbers>

namespace tanks {
namespace {

constexpr float arena_radius = 45;
constexpr float spawn_radius = 35;
constexpr float gun_range = 60;

/// How far ahead of the gun a circle lies in the line of fire, or else infinity.
float distance_ahead(const Hull& gun, float x, float y, float radius) {
  const float along = (x - gun.x) * std::cos(gun.heading) + (y - gun.y) * std::sin(gun.heading);
  const float across = (y - gun.y) * std::cos(gun.heading) - (x - gun.x) * std::sin(gun.heading);
  return along > 0 && std::abs(across) <= radius ? along : INFINITY;
}

}  // namespace

Arena TankRules::map() {
  return {arena_radius, {{0, 0, 5}, {20, 0, 3}, {-20, 0, 3}, {0, 20, 3}, {0, -20, 3}}};
}

Tank TankRules::join(World& /*world*/, tickwire::Seat /*seat*/,
                     const tickwire::Nothing& /*hello*/) {
  return spawn();
}

void TankRules::act(World& world, tickwire::Seat seat, const Controls& /*controls*/,
                    const Tank& before) {
  const Tank& shooter = world.player(seat.id);
  if (shooter.shots == before.shots) return;

  float nearest = gun_range;
  for (const Arena::Pillar& pillar : world.level().map().pillars) {
    nearest = std::min(nearest, distance_ahead(shooter, pillar.x, pillar.y, pillar.radius));
  }

  // The others stand where the shooter saw them, so nobody has to aim ahead of their lag.
  std::optional<tickwire::EntityId> hit;
  for (const auto& [id, hull] : world.rewound(seat)) {
    const float distance = distance_ahead(shooter, hull.x, hull.y, hull_radius);
    if (distance >= nearest || hull.warp != world.player(id).warp) continue;
    nearest = distance;
    hit = id;
  }
  if (!hit || --world.player(*hit).armour > 0) return;

  Tank& victim = world.player(*hit);
  Tank fresh = spawn();
  fresh.warp = victim.warp + 1;
  victim = fresh;
  world.broadcast({.shooter = seat.id, .victim = *hit});
}

// The golden angle spreads any number of tanks around the rim.
Tank TankRules::spawn() {
  constexpr float turn = 2 * std::numbers::pi_v<float>;
  const float angle = std::remainder(spawns_++ * turn / std::numbers::phi_v<float>, turn);
  return {{.x = -spawn_radius * std::cos(angle),
           .y = -spawn_radius * std::sin(angle),
           .heading = angle,
           .armour = full_armour}};
}

}  // namespace tanks
