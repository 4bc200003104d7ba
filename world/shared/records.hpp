// The game's records as plain structs. proto/cubes.capnp says what each field means.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "cubes.capnp.h"
#include "tickwire/fields.hpp"
#include "world/shared/geometry.hpp"
#include "world/shared/modes.hpp"

namespace cubes {

using tickwire::EntityId;
using tickwire::in_range;
using tickwire::quantised;

/// A land's side, in tiles.
inline constexpr int min_size = 32;
inline constexpr int default_size = 128;
inline constexpr int max_size = 1024;

struct Input {
  TICKWIRE_BEGIN_FIELDS;
  TICKWIRE_FIELD(Angle, heading, Heading) = 0;
  TICKWIRE_FIELD(Angle, aim, Aim) = 0;
  TICKWIRE_FIELD(bool, walk, Walk) = false;
  TICKWIRE_FIELD(bool, run, Run) = false;
  TICKWIRE_FIELD(bool, jump, Jump) = false;
  TICKWIRE_FIELD(bool, swing, Swing) = false;
  TICKWIRE_FIELD(bool, shoot, Shoot) = false;
  TICKWIRE_FIELD(bool, dig, Dig) = false;
  TICKWIRE_FIELD(bool, raise, Raise) = false;

  [[nodiscard]] bool aims() const { return swing || shoot || dig || raise; }

  using Schema = schema::Input;
  static Input read(Schema::Reader from);
  /// Writes an unused angle as 0, so that turning the camera costs no bytes.
  void write(Schema::Builder to) const;
  friend bool operator==(const Input&, const Input&) = default;
};

inline constexpr std::uint8_t full_health = 100;

enum class Team : std::uint8_t { none, red, blue };

constexpr bool are_team_mates(Team a, Team b) {
  return a != Team::none && a == b;
}

inline constexpr auto known_team = in_range(Team::none, Team::blue, "a team that does not exist");
inline constexpr auto known_land =
    in_range(Land::meadows, Land::pitch, "a land that does not exist");
inline constexpr auto inside_land =
    in_range(0, (max_size * tile_side), "a player position outside the land");

struct Player {
  TICKWIRE_BEGIN_FIELDS;
  /// The middle of the cube's underside.
  Point at;
  TICKWIRE_MEMBER(at.x, X, inside_land);
  TICKWIRE_MEMBER(at.y, Y);
  TICKWIRE_MEMBER(at.z, Z, inside_land);
  TICKWIRE_FIELD(Fixed, rise, Rise) = 0;
  TICKWIRE_FIELD(Fixed, push_x, PushX) = 0;
  TICKWIRE_FIELD(Fixed, push_z, PushZ) = 0;
  TICKWIRE_FIELD(Angle, facing, Facing) = 0;
  TICKWIRE_FIELD(std::uint16_t, rapid_ticks, RapidTicks) = 0;
  TICKWIRE_FIELD(std::uint8_t, attack_wait, AttackWait) = 0;
  TICKWIRE_FIELD(std::uint8_t, edit_wait, EditWait) = 0;
  TICKWIRE_FIELD(std::uint8_t, swings, Swings) = 0;
  TICKWIRE_FIELD(std::uint8_t, shots, Shots) = 0;
  TICKWIRE_FIELD(std::uint8_t, hurts, Hurts) = 0;
  TICKWIRE_FIELD(std::uint8_t, shoves, Shoves) = 0;
  TICKWIRE_FIELD(std::uint8_t, warp, Warp) = 0;
  TICKWIRE_FIELD(Land, land, Land, known_land) = Land::meadows;
  TICKWIRE_FIELD(std::uint8_t, health, Health) = full_health;
  TICKWIRE_FIELD(std::uint8_t, colour, Colour) = 0;
  Team team = Team::none;
  TICKWIRE_FIELD(bool, shielded, Shielded) = false;
  TICKWIRE_FIELD(bool, ready, Ready) = false;
  TICKWIRE_FIELD(bool, lobbing, Lobbing) = false;

  using Schema = schema::Player;
  static Player read(Schema::Reader from);
  void write(Schema::Builder to) const;
  friend bool operator==(const Player&, const Player&) = default;
};

enum class Kind : std::uint8_t { player, hound, spitter, brute, ember, heart, spark, ball };
inline constexpr auto known_kind =
    in_range(Kind::player, Kind::ball, "an entity of an unknown kind");

constexpr bool is_enemy(Kind kind) {
  return kind == Kind::hound || kind == Kind::spitter || kind == Kind::brute;
}

constexpr bool is_pickup(Kind kind) {
  return kind == Kind::heart || kind == Kind::spark;
}

/// The side length of this kind's cube.
constexpr Fixed side_of(Kind kind) {
  constexpr std::array<Fixed, 8> sides{720, 600, 720, 1200, 300, 420, 420, 760};
  return sides.at(static_cast<std::size_t>(kind));
}

/// 0 for kinds that cannot be hurt.
constexpr int max_health(Kind kind) {
  constexpr std::array<int, 8> healths{full_health, 40, 60, 200, 0, 0, 0, 0};
  return healths.at(static_cast<std::size_t>(kind));
}

/// A player or an enemy with 0 health is dead. Its body stays visible for a moment.
struct Entity {
  TICKWIRE_BEGIN_FIELDS;
  /// The middle of the cube's underside.
  Point at;
  TICKWIRE_MEMBER(at.x, X, quantised(64, tile_side));
  TICKWIRE_MEMBER(at.y, Y, quantised(24, tile_side));
  TICKWIRE_MEMBER(at.z, Z, quantised(64, tile_side));
  TICKWIRE_FIELD(Angle, facing, Facing, tickwire::quantised_angle(2 * half_turn)) = 0;
  TICKWIRE_FIELD(std::uint8_t, swings, Swings) = 0;
  TICKWIRE_FIELD(std::uint8_t, shots, Shots) = 0;
  TICKWIRE_FIELD(Kind, kind, Kind, known_kind) = Kind::player;
  TICKWIRE_FIELD(Land, land, Land, known_land) = Land::meadows;
  TICKWIRE_FIELD(std::uint8_t, warp, Warp) = 0;
  TICKWIRE_FIELD(std::uint8_t, health, Health) = 0;
  TICKWIRE_FIELD(std::uint8_t, hurts, Hurts) = 0;
  TICKWIRE_FIELD(std::uint8_t, colour, Colour) = 0;
  TICKWIRE_FIELD(bool, winding_up, WindingUp) = false;
  TICKWIRE_FIELD(bool, rapid, Rapid) = false;
  Team team = Team::none;
  TICKWIRE_FIELD(bool, shielded, Shielded) = false;
  TICKWIRE_FIELD(bool, ready, Ready) = false;

  [[nodiscard]] Point centre() const { return at + Point{.y = side_of(kind) / 2}; }

  using Schema = schema::Entity;
  static Entity read(Schema::Reader from);
  void write(Schema::Builder to) const;
  friend bool operator==(const Entity&, const Entity&) = default;
};

using Sighting = tickwire::Sighting<Entity>;

/// 8 by 8 tiles of terrain. Methods take a tile in land coordinates, which must lie in this patch.
struct Patch {
  static constexpr int side = 8;

  TICKWIRE_SCHEMA(Patch, schema::Patch);
  TICKWIRE_ARRAY(std::uint64_t, 4, heights, Heights) = {};
  TICKWIRE_FIELD(std::uint64_t, worked_tiles, Worked) = 0;

  [[nodiscard]] Height height(Tile tile) const {
    return static_cast<Height>(heights[index(tile) / 16] >> index(tile) % 16 * 4 & 15);
  }
  /// Whether the tile has ever been dug or raised.
  [[nodiscard]] bool worked(Tile tile) const { return (worked_tiles >> index(tile) & 1) != 0; }
  void set_height(Tile tile, Height height);
  void set_worked(Tile tile) { worked_tiles |= std::uint64_t{1} << index(tile); }

  friend bool operator==(const Patch&, const Patch&) = default;

 private:
  static unsigned index(Tile tile) { return (tile.z & (side - 1)) * side + (tile.x & (side - 1)); }
};

enum class Phase : std::uint8_t { sandbox, underway, won, lost };
inline constexpr auto known_phase =
    in_range(Phase::sandbox, Phase::lost, "an unknown phase of the mission");

enum class ShotResult : std::uint8_t {
  /// The server has not processed the shot yet, or it was more than 31 shots ago.
  unknown,
  missed,
  hit,
  /// The shot hit in the shooter's view, but the target had already died.
  late,
};

/// The results of one seat's last 32 shots.
struct ShotResults {
  std::uint8_t judged = 0;
  std::uint32_t hits = 0;
  std::uint32_t late = 0;

  /// `shot` is the value of Player::shots just after that shot was fired.
  [[nodiscard]] ShotResult of(std::uint8_t shot) const;
  void add(std::uint8_t shot, ShotResult result);
  friend bool operator==(const ShotResults&, const ShotResults&) = default;
};

enum class MatchPhase : std::uint8_t { none, warm_up, countdown, playing, overtime, results };
inline constexpr auto known_match_phase =
    in_range(MatchPhase::none, MatchPhase::results, "an unknown phase of the match");

struct MatchStatus {
  TICKWIRE_BEGIN_FIELDS;
  TICKWIRE_FIELD(MatchPhase, phase, MatchPhase, known_match_phase) = MatchPhase::none;
  TICKWIRE_FIELD(bool, teams, Teams) = false;
  TICKWIRE_FIELD(int, number, MatchNumber) = 0;
  TICKWIRE_FIELD(int, score_limit, ScoreLimit) = 0;
  TICKWIRE_FIELD(int, seconds_left, MatchSecondsLeft) = 0;
  TICKWIRE_FIELD(int, seconds_played, MatchSecondsPlayed) = 0;
  TICKWIRE_FIELD(int, ready, PlayersReady) = 0;
  TICKWIRE_FIELD(int, needed, PlayersNeeded) = 0;
  TICKWIRE_FIELD(int, red_score, RedScore) = 0;
  TICKWIRE_FIELD(int, blue_score, BlueScore) = 0;
  TICKWIRE_FIELD(Team, winning_team, WinningTeam, known_team) = Team::none;
  std::optional<EntityId> winner;
  TICKWIRE_FIELD(int, radius_tiles, ArenaRadius) = 0;
  TICKWIRE_FIELD(bool, ball, BallMatch) = false;
  TICKWIRE_FIELD(Team, scoring_team, ScoringTeam, known_team) = Team::none;

  [[nodiscard]] bool before_play() const {
    return phase == MatchPhase::warm_up || phase == MatchPhase::countdown;
  }
  [[nodiscard]] bool underway() const {
    return phase == MatchPhase::playing || phase == MatchPhase::overtime;
  }
  [[nodiscard]] int score_of(Team team) const { return team == Team::red ? red_score : blue_score; }

  friend bool operator==(const MatchStatus&, const MatchStatus&) = default;
};

struct Status {
  TICKWIRE_BEGIN_FIELDS;
  TICKWIRE_FIELD(Phase, phase, Phase, known_phase) = Phase::sandbox;
  TICKWIRE_FIELD(int, round, Round) = 0;
  TICKWIRE_FIELD(int, danger, Danger) = 0;
  TICKWIRE_FIELD(int, lives, Lives) = 0;
  TICKWIRE_FIELD(int, at_beacon, AtBeacon) = 0;
  TICKWIRE_FIELD(int, needed, Needed) = 0;
  TICKWIRE_FIELD(int, seconds_left, SecondsLeft) = 0;
  TICKWIRE_FIELD(int, round_seconds, RoundSeconds) = 0;
  std::array<ShotResults, tickwire::max_seats> shots{};
  TICKWIRE_MEMBER(shots[0].judged, Judged0);
  TICKWIRE_MEMBER(shots[0].hits, Hits0);
  TICKWIRE_MEMBER(shots[0].late, Late0);
  TICKWIRE_MEMBER(shots[1].judged, Judged1);
  TICKWIRE_MEMBER(shots[1].hits, Hits1);
  TICKWIRE_MEMBER(shots[1].late, Late1);
  MatchStatus match;

  [[nodiscard]] bool has_match() const { return match.phase != MatchPhase::none; }
  [[nodiscard]] Mode mode() const {
    if (has_match()) return match.ball ? Mode::ball : Mode::arena;
    return phase == Phase::sandbox ? Mode::sandbox : Mode::coop;
  }

  using Schema = schema::Status;
  static Status read(Schema::Reader from);
  void write(Schema::Builder to) const;
  friend bool operator==(const Status&, const Status&) = default;
};

}  // namespace cubes
