// The rules that run only on the server: where tanks spawn, and which tank a shot hits.
#pragma once

#include <optional>
#include <tickwire/server.hpp>

#include "tanks.hpp"

namespace tanks {

class TankRules : public tickwire::Rules<Tanks> {
 public:
  using World = tickwire::World<Tanks>;

  Arena map() override {
    return {45, {{0, 0, 5}, {20, 0, 3}, {-20, 0, 3}, {0, 20, 3}, {0, -20, 3}}};
  }

  Tank join(World&, tickwire::Seat, const tickwire::Nothing&) override { return spawn(0); }

  /// Called after each `move`. If that move fired a shot, this finds and damages the target.
  void act(World& world, tickwire::Seat seat, const Controls&, const Tank& before) override {
    const Tank& shooter = world.player(seat.id);
    if (shooter.shots == before.shots) return;

    // Lag compensation: `rewound` puts the other tanks where the shooter saw them. A tank whose
    // `warp` differs has respawned since then, and cannot be hit.
    float nearest = shot_distance(shooter, world.level().map());
    std::optional<tickwire::EntityId> hit;
    for (const auto& [id, hull] : world.rewound(seat)) {
      const float metres = shot_distance(shooter, Circle{hull.x, hull.y, hull_radius});
      if (metres >= nearest || hull.warp != world.player(id).warp) continue;
      nearest = metres;
      hit = id;
    }
    if (!hit) return;

    Tank& victim = world.player(*hit);
    if (--victim.armour > 0) return;
    victim = spawn(victim.warp + 1);
    world.broadcast({.shooter = seat.id, .victim = *hit});
  }

 private:
  // The golden angle spreads any number of tanks around the rim.
  Tank spawn(std::uint8_t warp) {
    const float angle = wrap_angle(spawns_++ * full_turn / std::numbers::phi_v<float>);
    return {{-35 * std::cos(angle), -35 * std::sin(angle), angle, 0, full_armour, warp}};
  }

  std::uint8_t spawns_ = 0;
};

}  // namespace tanks
