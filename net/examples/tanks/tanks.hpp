// The description of a top-down tank game: the code that the server and the clients share.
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

/// The equivalent angle from -pi to pi.
inline float wrap_angle(float angle) {
  return std::remainder(angle, full_turn);
}

/// Moves the tank to the nearest point on the circle's edge.
inline void snap_to_circle(const Circle& circle, Tank& tank) {
  const float angle = std::atan2(tank.y - circle.y, tank.x - circle.x);
  tank.x = circle.x + circle.radius * std::cos(angle);
  tank.y = circle.y + circle.radius * std::sin(angle);
}

/// How far a shot travels: to the target if it hits, and otherwise the gun's full range.
inline float shot_distance(const Hull& gun, const Circle& target) {
  const float x = target.x - gun.x;
  const float y = target.y - gun.y;
  const float along = x * std::cos(gun.heading) + y * std::sin(gun.heading);
  const float across = y * std::cos(gun.heading) - x * std::sin(gun.heading);
  return along > 0 && std::abs(across) <= target.radius ? std::min(along, gun_range) : gun_range;
}

/// How far a shot travels before a pillar or the gun's range stops it.
inline float shot_distance(const Hull& gun, const Arena& arena) {
  float metres = gun_range;
  for (const Circle& pillar : arena.pillars) metres = std::min(metres, shot_distance(gun, pillar));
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

  /// One tick of one tank. The server runs it, and the client runs it too, to predict.
  static void move(Tank& tank, const Controls& controls, const tickwire::Level<Tanks>& level) {
    constexpr float max_speed_change = 20.0F / tick_rate;
    constexpr float turn_per_tick = 2.0F / tick_rate;
    tank.speed +=
        std::clamp(controls.throttle * top_speed - tank.speed, -max_speed_change, max_speed_change);
    tank.heading = wrap_angle(tank.heading + controls.steering * turn_per_tick);
    tank.x += std::cos(tank.heading) * tank.speed / tick_rate;
    tank.y += std::sin(tank.heading) * tank.speed / tick_rate;

    const float rim = level.map().radius - hull_radius;
    if (std::hypot(tank.x, tank.y) > rim) snap_to_circle({0, 0, rim}, tank);
    for (const auto& [x, y, radius] : level.map().pillars) {
      const float min_distance = radius + hull_radius;
      if (std::hypot(tank.x - x, tank.y - y) < min_distance) {
        snap_to_circle({x, y, min_distance}, tank);
      }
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
    to.heading = progress.mix(from.heading, from.heading + wrap_angle(to.heading - from.heading));
    return to;
  }

  static tickwire::Place place(const Hull& hull) {
    return {.x = static_cast<std::int32_t>(hull.x), .y = static_cast<std::int32_t>(hull.y)};
  }

  /// The tolerance allows for builds that round floats differently. `error` ignores armour, because
  /// a hit does not move the tank, so there is nothing to smooth out.
  static constexpr double tolerance = 0.01;
  static double error(const Tank& predicted, const Tank& actual) {
    return std::hypot(predicted.x - actual.x, predicted.y - actual.y) +
           std::abs(wrap_angle(predicted.heading - actual.heading)) * hull_radius;
  }
};

}  // namespace tanks
