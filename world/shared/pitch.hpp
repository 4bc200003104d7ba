// The pitch of ball mode. It is a small land of its own, so that it leaves the saved lands alone.
// Red defends the goal at the low end of z.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "world/shared/records.hpp"

namespace cubes::pitch {

/// The side of the pitch's land, in tiles, whatever the map's size.
inline constexpr int land_size = min_size;
inline constexpr Height floor_level = 2;
inline constexpr Point centre{land_size / 2 * tile_side, floor_level* level_height,
                              land_size / 2 * tile_side};

/// From the centre to the boards. The boards cut off each corner, so that no ball sticks there.
inline constexpr Fixed half_width = 9 * tile_side;
inline constexpr Fixed half_length = 12 * tile_side;
inline constexpr Fixed corner_cut = 3 * tile_side;

inline constexpr Fixed goal_half_width = 5 * tile_side / 2;
inline constexpr Fixed goal_depth = 2 * tile_side;
inline constexpr Fixed goal_height = 9 * tile_side / 4;

inline constexpr Fixed ball_radius = side_of(Kind::ball) / 2;

/// -1 or 1: the direction along z of the team's own goal.
constexpr int own_end(Team team) {
  return team == Team::red ? -1 : 1;
}

/// The middle of the goal line that the team defends.
inline Point own_goal(Team team) {
  return centre + Point{.z = own_end(team) * half_length};
}

/// The team that has scored if the ball is at `at`, since all of it is over the line.
constexpr Team scoring_team(Point at) {
  const Fixed along_pitch = at.z - centre.z;
  if (along_pitch > half_length + ball_radius) return Team::red;
  return along_pitch < -half_length - ball_radius ? Team::blue : Team::none;
}

inline std::optional<Sighting> find_ball(std::span<const Sighting> entities) {
  const auto found = std::ranges::find(entities, Kind::ball,
                                       [](const Sighting& each) { return each.entity.kind; });
  return found == entities.end() ? std::nullopt : std::optional{*found};
}

}  // namespace cubes::pitch
