// The game's plain structs. Each field names its type, its member, its field in tanks.capnp, and
// the rules that convert or check it.
#pragma once

#include <cstdint>
#include <numbers>
#include <tickwire/fields.hpp>
#include <vector>

#include "tanks.capnp.h"

namespace tanks {

using tickwire::clamped;
using tickwire::quantised;
using tickwire::quantised_angle;

inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;
/// Coordinates stay within this, so that they fit the Hull's 16-bit centimetres.
inline constexpr auto in_bounds = clamped(-320, 320);

/// The Input: one player's keys for one tick. They are clamped, because a client could cheat.
struct Controls {
  TICKWIRE_SCHEMA(Controls, schema::Controls);
  TICKWIRE_FIELD(float, throttle, Throttle, clamped(-1, 1)) = 0;
  TICKWIRE_FIELD(float, steering, Steering, clamped(-1, 1)) = 0;
  TICKWIRE_FIELD(bool, fire, Fire) = false;
};

/// The Entity: what other players see of a tank, quantised to eight bytes.
struct Hull {
  TICKWIRE_SCHEMA(Hull, schema::Hull);
  TICKWIRE_FIELD(float, x, XCm, quantised(100)) = 0;
  TICKWIRE_FIELD(float, y, YCm, quantised(100)) = 0;
  TICKWIRE_FIELD(float, heading, Heading, quantised_angle(full_turn)) = 0;
  /// A counter, not a flag, so that re-prediction never repeats a shot.
  TICKWIRE_FIELD(std::uint8_t, shots, Shots) = 0;
  TICKWIRE_FIELD(std::uint8_t, armour, Armour) = 0;
  /// Incremented on a respawn, so that clients do not interpolate it.
  TICKWIRE_FIELD(std::uint8_t, warp, Warp) = 0;
};

/// The Player: all the state that `move` uses. Its owner receives it exactly, the Hull included.
struct Tank : Hull {
  TICKWIRE_SCHEMA(Tank, schema::Tank);
  TICKWIRE_MEMBER(x, X, in_bounds);
  TICKWIRE_MEMBER(y, Y, in_bounds);
  TICKWIRE_MEMBER(heading, Heading, clamped(-full_turn, full_turn));
  TICKWIRE_MEMBER(shots, Shots);
  TICKWIRE_MEMBER(armour, Armour);
  TICKWIRE_MEMBER(warp, Warp);
  TICKWIRE_FIELD(float, speed, Speed, in_bounds) = 0;
  TICKWIRE_FIELD(std::uint8_t, reload_ticks, ReloadTicks) = 0;
};

struct Circle {
  TICKWIRE_SCHEMA(Circle, schema::Arena::Circle);
  TICKWIRE_FIELD(float, x, X, in_bounds) = 0;
  TICKWIRE_FIELD(float, y, Y, in_bounds) = 0;
  TICKWIRE_FIELD(float, radius, Radius, in_bounds) = 0;
};

/// The Map: a disc centred on the origin, with round pillars.
struct Arena {
  TICKWIRE_SCHEMA(Arena, schema::Arena);
  TICKWIRE_FIELD(float, radius, Radius, in_bounds) = 0;
  TICKWIRE_FIELD(std::vector<Circle>, pillars, Pillars);
};

/// The Message: announces that one tank has destroyed another.
struct Wreck {
  TICKWIRE_SCHEMA(Wreck, schema::Wreck);
  TICKWIRE_FIELD(tickwire::EntityId, shooter, Shooter) = {};
  TICKWIRE_FIELD(tickwire::EntityId, victim, Victim) = {};
};

}  // namespace tanks
