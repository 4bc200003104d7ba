// The game's plain structs. Lengths are in metres, and speeds in metres a second.
#pragma once

#include <cstdint>
#include <string>
#include <tickwire/fields.hpp>

#include "football.capnp.h"

namespace football {

using tickwire::clamped;

enum class Kind : std::uint8_t { player, ball, snowball };
inline constexpr auto known_kind = tickwire::in_range(Kind::player, Kind::snowball);
inline constexpr auto in_bounds = clamped(-300, 300);

/// The Input. Nothing in it is secret, so it also serves as the shared Controls.
struct Keys {
  TICKWIRE_SCHEMA(Keys, schema::Keys);
  TICKWIRE_FIELD(int, x, X, clamped(-1, 1)) = 0;
  TICKWIRE_FIELD(int, y, Y, clamped(-1, 1)) = 0;
  TICKWIRE_FIELD(bool, kick, Kick) = false;
  TICKWIRE_FIELD(bool, snowball, Snowball) = false;
};

/// The shared Body: a player, the ball or a snowball.
struct Disc {
  TICKWIRE_SCHEMA(Disc, schema::Disc);
  TICKWIRE_FIELD(float, x, X, in_bounds) = 0;
  TICKWIRE_FIELD(float, y, Y, in_bounds) = 0;
  TICKWIRE_FIELD(float, speed_x, SpeedX, in_bounds) = 0;
  TICKWIRE_FIELD(float, speed_y, SpeedY, in_bounds) = 0;
  TICKWIRE_FIELD(Kind, kind, Kind, known_kind) = Kind::player;
  /// Ticks until a player may throw again, or until a snowball melts.
  TICKWIRE_FIELD(std::uint8_t, timer, Timer) = 0;
  TICKWIRE_FIELD(std::uint8_t, warp, Warp) = 0;
};

/// The Player. Other clients get its Disc, but only its owner gets `ticks_run`.
struct Footballer : Disc {
  TICKWIRE_SCHEMA(Footballer, schema::Footballer);
  TICKWIRE_MEMBER(x, X, in_bounds);
  TICKWIRE_MEMBER(y, Y, in_bounds);
  TICKWIRE_MEMBER(speed_x, SpeedX, in_bounds);
  TICKWIRE_MEMBER(speed_y, SpeedY, in_bounds);
  TICKWIRE_MEMBER(timer, Timer);
  TICKWIRE_MEMBER(warp, Warp);
  TICKWIRE_FIELD(int, team, Team, clamped(0, 1)) = 0;
  TICKWIRE_FIELD(std::uint32_t, ticks_run, TicksRun) = 0;
};

/// The Entity: what is drawn.
struct Marker {
  TICKWIRE_SCHEMA(Marker, schema::Marker);
  TICKWIRE_FIELD(float, x, XCm, tickwire::quantised(100)) = 0;
  TICKWIRE_FIELD(float, y, YCm, tickwire::quantised(100)) = 0;
  TICKWIRE_FIELD(Kind, kind, Kind, known_kind) = Kind::player;
  TICKWIRE_FIELD(std::uint8_t, warp, Warp) = 0;
  TICKWIRE_FIELD(int, team, Team, clamped(0, 1)) = 0;
};

/// The Status. Team 0 attacks towards positive x.
struct Score {
  TICKWIRE_SCHEMA(Score, schema::Score);
  TICKWIRE_ARRAY(int, 2, goals, Goals) = {};
};

/// Both the Hello and each player's Detail.
struct Name {
  TICKWIRE_SCHEMA(Name, schema::Name);
  TICKWIRE_FIELD(std::string, text, Text, tickwire::max_length(24));
};

/// The Map. Each end of the pitch is a goal.
struct Pitch {
  TICKWIRE_SCHEMA(Pitch, schema::Pitch);
  TICKWIRE_FIELD(float, half_length, HalfLength, clamped(1, 250)) = 40;
  TICKWIRE_FIELD(float, half_width, HalfWidth, clamped(1, 250)) = 20;
};

}  // namespace football
