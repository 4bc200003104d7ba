// The shared physics of ball mode: players who bump each other, and the ball. On the pitch, this
// moves the players in place of `Cubes::move`.
#pragma once

#include <optional>

#include "tickwire/game.hpp"
#include "world/shared/pitch.hpp"

namespace cubes {

struct Cubes;

/// The ball's speeds are in this many parts of a unit per tick, so that it slows down smoothly.
inline constexpr int ball_speed_scale = 16;
/// Between the centres of a player and a ball that they can kick.
inline constexpr Fixed kick_reach = 5 * tile_side / 4;

inline constexpr auto on_pitch_land =
    in_range(0, pitch::land_size* tile_side, "a body outside the pitch");

/// proto/cubes.capnp says what each field means.
struct Body {
  TICKWIRE_SCHEMA(Body, schema::Body);
  Point at;
  Point speed;
  TICKWIRE_MEMBER(at.x, X, on_pitch_land);
  TICKWIRE_MEMBER(at.y, Y);
  TICKWIRE_MEMBER(at.z, Z, on_pitch_land);
  TICKWIRE_MEMBER(speed.x, SpeedX);
  TICKWIRE_MEMBER(speed.y, SpeedY);
  TICKWIRE_MEMBER(speed.z, SpeedZ);
  TICKWIRE_FIELD(Angle, facing, Facing, tickwire::quantised_angle(2 * half_turn)) = 0;
  TICKWIRE_FIELD(std::uint8_t, wait, Wait) = 0;
  TICKWIRE_FIELD(std::uint8_t, count, Count) = 0;
  TICKWIRE_FIELD(std::uint8_t, warp, Warp) = 0;
  TICKWIRE_FIELD(EntityId, toucher, Toucher) = {};
  TICKWIRE_FIELD(bool, is_ball, IsBall) = false;
  TICKWIRE_FIELD(bool, lobbing, Lobbing) = false;

  friend bool operator==(const Body&, const Body&) = default;
};

struct BodyControls {
  TICKWIRE_SCHEMA(BodyControls, schema::BodyControls);
  TICKWIRE_FIELD(Angle, heading, Heading, tickwire::quantised_angle(2 * half_turn)) = 0;
  TICKWIRE_FIELD(Angle, aim, Aim, tickwire::quantised_angle(2 * half_turn)) = 0;
  TICKWIRE_FIELD(bool, walk, Walk) = false;
  TICKWIRE_FIELD(bool, run, Run) = false;
  TICKWIRE_FIELD(bool, jump, Jump) = false;
  TICKWIRE_FIELD(bool, kick, Kick) = false;
  TICKWIRE_FIELD(bool, lob, Lob) = false;

  friend bool operator==(const BodyControls&, const BodyControls&) = default;
};

/// Whether the player is in the middle of a kick, and the ball is within reach.
bool can_kick(const Body& player, const Body& ball);

struct BallPhysics {
  using Body = cubes::Body;
  using Controls = BodyControls;
  using Step = tickwire::SharedStep<Body, Controls>;

  static void step(Step& step, const tickwire::Level<Cubes>& level);

  static std::optional<Body> body_of(const Player& player) {
    return player.land == Land::pitch ? std::optional{player_body(player)} : std::nullopt;
  }
  static void set_body(Player& player, const Body& body);
  static void draw(const Body& body, Entity& entity);
  /// Both ranges cover the pitch. The ball's is so long that it never loses its place to a player.
  static Fixed range(const Body& body) { return (body.is_ball ? 10'000 : 32) * tile_side; }

  static Controls controls(const Input& input);
  static Controls merge(const Controls& earlier, const Controls& later);
  static Controls guess(const Controls& last, int ticks);

 private:
  static Body player_body(const Player& player);
};

}  // namespace cubes
