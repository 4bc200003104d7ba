// A top-down football game with snowballs: the code that the server and the clients share.
#pragma once

#include <algorithm>
#include <cmath>
#include <tickwire/game.hpp>

#include "records.hpp"

namespace football {

inline constexpr float run_speed = 6;
inline constexpr float kick_speed = 18;
inline constexpr float throw_speed = 20;
/// Between two centres.
inline constexpr float contact_distance = 1;
inline constexpr float kick_distance = 1.6F;

template <typename One, typename Other>
float distance(const One& one, const Other& other) {
  return std::hypot(one.x - other.x, one.y - other.y);
}

/// Adds `speed` to `disc`, in the direction away from `from`.
inline void push(Disc& disc, const Disc& from, float speed) {
  const float angle = std::atan2(disc.y - from.y, disc.x - from.x);
  disc.speed_x += speed * std::cos(angle);
  disc.speed_y += speed * std::sin(angle);
}

struct Football : tickwire::GameDefaults {
  using Input = Keys;
  using Player = Footballer;
  using Entity = Marker;
  using Status = Score;
  using Hello = Name;
  using Detail = Name;
  using Map = Pitch;

  static constexpr const char* name = "football";
  static constexpr int tick_rate = 60;
  static constexpr int snapshot_rate = 30;
  static constexpr std::int32_t view_range = 100;

  /// Only for what other clients must not know. The shared `step` moves the player.
  static void move(Footballer& player, const Keys& keys, const tickwire::Level<Football>&) {
    if (keys.x != 0 || keys.y != 0) ++player.ticks_run;
  }

  static Marker body(const Footballer& player) {
    return {player.x, player.y, Kind::player, player.warp, player.team};
  }
  static Marker blend(const Marker& from, Marker to, tickwire::Fraction progress) {
    to.x = progress.mix(from.x, to.x);
    to.y = progress.mix(from.y, to.y);
    return to;
  }
  static tickwire::Place place(const Marker& marker) {
    return {.x = static_cast<std::int32_t>(marker.x), .y = static_cast<std::int32_t>(marker.y)};
  }

  /// Builds may round floats differently, so a centimetre is not counted as a correction.
  static constexpr double tolerance = 0.01;
  static double error(const Disc& predicted, const Disc& actual) {
    return distance(predicted, actual);
  }

  struct SharedPhysics;
};

struct Football::SharedPhysics {
  using Body = Disc;
  using Controls = Keys;
  using Step = tickwire::SharedStep<Disc, Keys>;
  using SharedDisc = tickwire::SharedBody<Disc, Keys>;

  static constexpr int predicted_spawns = 2;
  static constexpr double tolerance = Football::tolerance;
  static double error(const Disc& predicted, const Disc& actual) {
    return distance(predicted, actual);
  }

  static std::optional<Disc> body_of(const Footballer& player) { return player; }
  static void set_body(Footballer& player, const Disc& disc) { static_cast<Disc&>(player) = disc; }
  static void draw(const Disc& disc, Marker& marker) {
    marker = {disc.x, disc.y, disc.kind, disc.warp, marker.team};
  }
  static std::int32_t range(const Disc& disc) { return disc.kind == Kind::ball ? 40 : 20; }

  static Keys controls(const Keys& keys) { return keys; }
  static Keys merge(const Keys& earlier, const Keys& later) {
    return {later.x, later.y, earlier.kick || later.kick, earlier.snowball || later.snowball};
  }
  static Keys guess(const Keys& last, int ticks) {
    return ticks <= tick_rate / 2 ? Keys{last.x, last.y} : Keys{};
  }

  static void step(Step& step, const tickwire::Level<Football>& level) {
    for (SharedDisc& each : step.bodies) {
      if (each.controls) control(each, step);
    }
    for (SharedDisc& one : step.bodies) {
      for (SharedDisc& other : step.bodies) {
        if (one.controls && one.id != other.id) touch(one, other);
      }
    }
    for (SharedDisc& each : step.bodies) slide(each, level.map());
  }

 private:
  static void control(SharedDisc& player, Step& step) {
    Disc& disc = player.body;
    const auto x = static_cast<float>(player.controls->x);
    const auto y = static_cast<float>(player.controls->y);
    disc.speed_x += (x * run_speed - disc.speed_x) / 8;
    disc.speed_y += (y * run_speed - disc.speed_y) / 8;

    if (!player.controls->snowball || disc.timer > 0 || (x == 0 && y == 0)) return;
    disc.timer = tick_rate / 2;
    step.spawns.push_back({player.id,
                           {disc.x + 1.5F * x, disc.y + 1.5F * y, throw_speed * x, throw_speed * y,
                            Kind::snowball, 2 * tick_rate}});
  }

  static void touch(SharedDisc& player, SharedDisc& other) {
    const float gap = distance(player.body, other.body);
    if (other.body.kind == Kind::ball && player.controls->kick && gap < kick_distance) {
      other.body.speed_x = other.body.speed_y = 0;
      push(other.body, player.body, kick_speed);
    } else if (gap < contact_distance && other.body.kind == Kind::snowball) {
      push(player.body, other.body, throw_speed);
      other.removed = true;
    } else if (gap < contact_distance) {
      push(other.body, player.body, 8 * (contact_distance - gap));
    }
  }

  static void slide(SharedDisc& each, const Pitch& pitch) {
    Disc& disc = each.body;
    if (disc.timer == 1 && disc.kind == Kind::snowball) each.removed = true;
    if (disc.timer > 0) --disc.timer;
    if (disc.kind == Kind::ball) {
      disc.speed_x *= 0.985F;
      disc.speed_y *= 0.985F;
    }
    if (std::abs(disc.y) >= pitch.half_width && disc.y * disc.speed_y > 0) disc.speed_y *= -1;

    const float end = pitch.half_length + 1;
    disc.x = std::clamp(disc.x + disc.speed_x / tick_rate, -end, end);
    disc.y += disc.speed_y / tick_rate;
  }
};

}  // namespace football
