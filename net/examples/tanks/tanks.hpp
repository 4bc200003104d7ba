// Tanks in an arena, seen from above: what both the server and the clients know of the game.
#pragma once

#include <algorithm>
#include <cmath>
#include <tickwire/game.hpp>

#include "records.hpp"

namespace tanks {

inline constexpr float hull_radius = 2;
inline constexpr float top_speed = 12;
inline constexpr float gun_range = 60;
inline constexpr std::uint8_t full_armour = 3;

inline float wrapped(float angle) {
  return std::remainder(angle, turn);
}

/// Slides the tank along its line to the circle's centre, until it is on the circle.
inline void put_on(const Circle& circle, Tank& tank) {
  const float angle = std::atan2(tank.y - circle.y, tank.x - circle.x);
  tank.x = circle.x + circle.radius * std::cos(angle);
  tank.y = circle.y + circle.radius * std::sin(angle);
}

/// How far a shot flies, if the target is all that could stop it.
inline float flight(const Hull& gun, const Circle& target) {
  const float x = target.x - gun.x;
  const float y = target.y - gun.y;
  const float along = x * std::cos(gun.heading) + y * std::sin(gun.heading);
  const float across = y * std::cos(gun.heading) - x * std::sin(gun.heading);
  return along > 0 && std::abs(across) <= target.radius ? std::min(along, gun_range) : gun_range;
}

inline float flight(const Hull& gun, const Arena& arena) {
  float metres = gun_range;
  for (const Circle& pillar : arena.pillars) metres = std::min(metres, flight(gun, pillar));
  return metres;
}

struct Tanks : tickwire::GameDefaults {
  using Input = Controls;
  using Player = Tank;
  using Entity = Hull;
  using Map = Arena;
  using Message = Wreck;

  static constexpr const char* name = "tanks";
  static constexpr int tick_rate = 30;
  static constexpr int snapshot_rate = 15;
  static constexpr std::int32_t view_range = 100;

  static void move(Tank& tank, const Controls& controls, const tickwire::Level<Tanks>& level) {
    constexpr float push = 20.0F / tick_rate;
    constexpr float swing = 2.0F / tick_rate;
    tank.speed += std::clamp(controls.throttle * top_speed - tank.speed, -push, push);
    tank.heading = wrapped(tank.heading + controls.steering * swing);
    tank.x += std::cos(tank.heading) * tank.speed / tick_rate;
    tank.y += std::sin(tank.heading) * tank.speed / tick_rate;

    const float rim = level.map().radius - hull_radius;
    if (std::hypot(tank.x, tank.y) > rim) put_on({0, 0, rim}, tank);
    for (const auto& [x, y, radius] : level.map().pillars) {
      const float clear = radius + hull_radius;
      if (std::hypot(tank.x - x, tank.y - y) < clear) put_on({x, y, clear}, tank);
    }

    if (tank.reload_ticks > 0) {
      --tank.reload_ticks;
    } else if (controls.fire) {
      tank.reload_ticks = tick_rate;
      ++tank.shots;
    }
  }

  static Hull body(const Tank& tank) { return tank; }

  static Hull blend(const Hull& from, Hull to, tickwire::Fraction progress) {
    to.x = progress.mix(from.x, to.x);
    to.y = progress.mix(from.y, to.y);
    to.heading = progress.mix(from.heading, from.heading + wrapped(to.heading - from.heading));
    return to;
  }

  static tickwire::Place place(const Hull& hull) {
    return {.x = static_cast<std::int32_t>(hull.x), .y = static_cast<std::int32_t>(hull.y)};
  }

  /// Two builds may round differently, and a hit moves nothing. Neither is worth a correction.
  static constexpr double tolerance = 0.01;
  static double error(const Tank& predicted, const Tank& actual) {
    return std::hypot(predicted.x - actual.x, predicted.y - actual.y) +
           std::abs(wrapped(predicted.heading - actual.heading)) * hull_radius;
  }
};

}  // namespace tanks
