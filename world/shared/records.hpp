// The game's records as plain structs. proto/cubes.capnp says what each field means.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "cubes.capnp.h"
#include "tickwire/types.hpp"
#include "world/shared/geometry.hpp"
#include "world/shared/modes.hpp"

namespace cubes {

using tickwire::EntityId;

struct Input {
  Angle heading = 0;
  Angle aim = 0;
  bool walk = false;
  bool run = false;
  bool jump = false;
  bool swing = false;
  bool shoot = false;
  bool dig = false;
  bool raise = false;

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

/// Throws tickwire::BadMessage for an unknown value.
Team read_team(schema::Team team);

struct Player {
  /// The middle of the cube's underside.
  Point at;
  Fixed rise = 0;
  Fixed push_x = 0;
  Fixed push_z = 0;
  Angle facing = 0;
  std::uint16_t rapid_ticks = 0;
  std::uint8_t attack_wait = 0;
  std::uint8_t edit_wait = 0;
  std::uint8_t swings = 0;
  std::uint8_t shots = 0;
  std::uint8_t hurts = 0;
  std::uint8_t shoves = 0;
  std::uint8_t warp = 0;
  Land land = Land::meadows;
  std::uint8_t health = full_health;
  std::uint8_t colour = 0;
  Team team = Team::none;
  bool shielded = false;
  bool ready = false;

  using Schema = schema::Player;
  static Player read(Schema::Reader from);
  void write(Schema::Builder to) const;
  friend bool operator==(const Player&, const Player&) = default;
};

enum class Kind : std::uint8_t { player, hound, spitter, brute, ember, heart, spark };

constexpr bool is_enemy(Kind kind) {
  return kind == Kind::hound || kind == Kind::spitter || kind == Kind::brute;
}

constexpr bool is_pickup(Kind kind) {
  return kind == Kind::heart || kind == Kind::spark;
}

/// The side length of this kind's cube.
constexpr Fixed side_of(Kind kind) {
  constexpr std::array<Fixed, 7> sides{720, 600, 720, 1200, 300, 420, 420};
  return sides.at(static_cast<std::size_t>(kind));
}

/// 0 for kinds that cannot be hurt.
constexpr int max_health(Kind kind) {
  constexpr std::array<int, 7> healths{full_health, 40, 60, 200, 0, 0, 0};
  return healths.at(static_cast<std::size_t>(kind));
}

/// A player or an enemy with 0 health is dead. Its body stays visible for a moment.
struct Entity {
  /// The middle of the cube's underside.
  Point at;
  Angle facing = 0;
  std::uint8_t swings = 0;
  std::uint8_t shots = 0;
  Kind kind = Kind::player;
  Land land = Land::meadows;
  std::uint8_t warp = 0;
  std::uint8_t health = 0;
  std::uint8_t hurts = 0;
  std::uint8_t colour = 0;
  bool winding_up = false;
  bool rapid = false;
  Team team = Team::none;
  bool shielded = false;
  bool ready = false;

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

  std::array<std::uint64_t, 4> heights{};
  std::uint64_t worked_tiles = 0;

  [[nodiscard]] Height height(Tile tile) const {
    return static_cast<Height>(heights[index(tile) / 16] >> index(tile) % 16 * 4 & 15);
  }
  /// Whether the tile has ever been dug or raised.
  [[nodiscard]] bool worked(Tile tile) const { return (worked_tiles >> index(tile) & 1) != 0; }
  void set_height(Tile tile, Height height);
  void set_worked(Tile tile) { worked_tiles |= std::uint64_t{1} << index(tile); }

  using Schema = schema::Patch;
  static Patch read(Schema::Reader from);
  void write(Schema::Builder to) const;
  friend bool operator==(const Patch&, const Patch&) = default;

 private:
  static unsigned index(Tile tile) { return (tile.z & (side - 1)) * side + (tile.x & (side - 1)); }
};

enum class Phase : std::uint8_t { sandbox, underway, won, lost };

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

struct MatchStatus {
  MatchPhase phase = MatchPhase::none;
  bool teams = false;
  int number = 0;
  int score_limit = 0;
  int seconds_left = 0;
  int seconds_played = 0;
  int ready = 0;
  int needed = 0;
  int red_score = 0;
  int blue_score = 0;
  Team winning_team = Team::none;
  std::optional<EntityId> winner;
  int radius_tiles = 0;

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
  Phase phase = Phase::sandbox;
  int round = 0;
  int danger = 0;
  int lives = 0;
  int at_beacon = 0;
  int needed = 0;
  int seconds_left = 0;
  int round_seconds = 0;
  std::array<ShotResults, tickwire::max_seats> shots{};
  MatchStatus match;

  [[nodiscard]] bool has_match() const { return match.phase != MatchPhase::none; }
  [[nodiscard]] Mode mode() const {
    if (has_match()) return Mode::arena;
    return phase == Phase::sandbox ? Mode::sandbox : Mode::coop;
  }

  using Schema = schema::Status;
  static Status read(Schema::Reader from);
  void write(Schema::Builder to) const;
  friend bool operator==(const Status&, const Status&) = default;
};

}  // namespace cubes
