// The game's plain structs, each with a `read` and a `write` for its struct in tanks.capnp.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <tickwire/types.hpp>
#include <vector>

#include "tanks.capnp.h"

namespace tanks {

using tickwire::clamp_finite;

inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;
/// Coordinates stay within this, so that they fit the Hull's 16-bit centimetres.
inline constexpr float max_metres = 320;

/// The Input: one player's keys for one tick. `read` clamps them, because a client could cheat.
struct Controls {
  float throttle = 0;
  float steering = 0;
  bool fire = false;

  using Schema = schema::Controls;
  static Controls read(Schema::Reader from) {
    return {clamp_finite(from.getThrottle(), 1), clamp_finite(from.getSteering(), 1),
            from.getFire()};
  }
  void write(Schema::Builder to) const {
    to.setThrottle(throttle);
    to.setSteering(steering);
    to.setFire(fire);
  }
};

/// The Entity: what other players see of a tank. `write` quantises it to eight bytes.
struct Hull {
  float x = 0;
  float y = 0;
  float heading = 0;
  std::uint8_t shots = 0;  // A counter, not a flag, so that re-prediction never repeats a shot.
  std::uint8_t armour = 0;
  std::uint8_t warp = 0;  // Incremented on a respawn, so that clients do not interpolate it.

  using Schema = schema::Hull;
  static Hull read(Schema::Reader from) {
    return {from.getXCm() / 100.0F, from.getYCm() / 100.0F, from.getHeading() * full_turn / 256,
            from.getShots(),        from.getArmour(),       from.getWarp()};
  }
  void write(Schema::Builder to) const {
    to.setXCm(static_cast<std::int16_t>(std::lround(x * 100)));
    to.setYCm(static_cast<std::int16_t>(std::lround(y * 100)));
    to.setHeading(static_cast<std::int8_t>(std::lround(heading * 256 / full_turn)));
    to.setShots(shots);
    to.setArmour(armour);
    to.setWarp(warp);
  }
};

/// The Player: all the state that `move` uses. Its owner receives it exactly.
struct Tank : Hull {
  float speed = 0;
  std::uint8_t reload_ticks = 0;

  using Schema = schema::Tank;
  static Tank read(Schema::Reader from) {
    return {{clamp_finite(from.getX(), max_metres), clamp_finite(from.getY(), max_metres),
             clamp_finite(from.getHeading(), full_turn), from.getShots(), from.getArmour(),
             from.getWarp()},
            clamp_finite(from.getSpeed(), max_metres),
            from.getReloadTicks()};
  }
  void write(Schema::Builder to) const {
    to.setX(x);
    to.setY(y);
    to.setHeading(heading);
    to.setSpeed(speed);
    to.setReloadTicks(reload_ticks);
    to.setShots(shots);
    to.setArmour(armour);
    to.setWarp(warp);
  }
};

struct Circle {
  float x = 0;
  float y = 0;
  float radius = 0;
};

/// The Map: a disc centred on the origin, with round pillars.
struct Arena {
  float radius = 0;
  std::vector<Circle> pillars;

  using Schema = schema::Arena;
  static Arena read(Schema::Reader from) {
    const auto metres = [](float value) { return clamp_finite(value, max_metres); };
    Arena arena{metres(from.getRadius()), {}};
    for (const auto pillar : from.getPillars()) {
      arena.pillars.push_back(
          {metres(pillar.getX()), metres(pillar.getY()), metres(pillar.getRadius())});
    }
    return arena;
  }
  void write(Schema::Builder to) const {
    to.setRadius(radius);
    auto list = to.initPillars(pillars.size());
    for (unsigned i = 0; i < list.size(); ++i) {
      list[i].setX(pillars[i].x);
      list[i].setY(pillars[i].y);
      list[i].setRadius(pillars[i].radius);
    }
  }
};

/// The Message: announces that one tank has destroyed another.
struct Wreck {
  tickwire::EntityId shooter{};
  tickwire::EntityId victim{};

  using Schema = schema::Wreck;
  static Wreck read(Schema::Reader from) {
    return {tickwire::EntityId{from.getShooter()}, tickwire::EntityId{from.getVictim()}};
  }
  void write(Schema::Builder to) const {
    to.setShooter(static_cast<std::uint16_t>(shooter));
    to.setVictim(static_cast<std::uint16_t>(victim));
  }
};

}  // namespace tanks
