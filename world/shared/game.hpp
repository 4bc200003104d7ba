// The cube game's definition for the library: its types, rates and shared functions.
#pragma once

#include <string_view>

#include "tickwire/game.hpp"
#include "world/shared/ball_physics.hpp"
#include "world/shared/details.hpp"
#include "world/shared/messages.hpp"
#include "world/shared/records.hpp"

namespace cubes {

using Level = tickwire::Level<Cubes>;

struct Cubes : tickwire::GameDefaults {
  using Input = cubes::Input;
  using Player = cubes::Player;
  using Entity = cubes::Entity;
  using Patch = cubes::Patch;
  using Status = cubes::Status;
  using Hello = cubes::Hello;
  using Map = cubes::Map;
  using Request = cubes::Request;
  using Message = cubes::Message;
  using Detail = cubes::Detail;
  using SharedPhysics = BallPhysics;

  static constexpr std::string_view name = "cubes";
  static constexpr int tick_rate = 60;
  static constexpr int snapshot_rate = 30;
  static constexpr Fixed view_range = 32 * tile_side;
  static constexpr Fixed patch_size = Patch::side * tile_side;
  static constexpr Fixed patch_reach = 8 * tile_side;

  static void move(Player& player, const Input& input, Level& level);
  static Entity body(const Player& player);
  static Entity blend(const Entity& from, const Entity& to, tickwire::Fraction progress);
  static tickwire::Place place(const Entity& entity) {
    return {static_cast<std::uint8_t>(entity.land), entity.at.x, entity.at.z};
  }
};

static_assert(tickwire::Game<Cubes>);

/// Speeds are in units per tick.
inline constexpr Fixed walk_speed = 4 * tile_side / Cubes::tick_rate;
inline constexpr Fixed run_speed = 6 * tile_side / Cubes::tick_rate;

/// Cooldowns: the ticks between repeats of an action while its key is held.
inline constexpr int swing_ticks = 24;
inline constexpr int shot_ticks = 30;
inline constexpr int rapid_shot_ticks = 12;
inline constexpr int edit_ticks = 15;

/// How long rapid fire lasts, and how long a dead player waits to respawn.
inline constexpr int spark_ticks = 12 * Cubes::tick_rate;
inline constexpr int respawn_ticks = 3 * Cubes::tick_rate;

}  // namespace cubes
