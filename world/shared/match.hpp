// What both sides know about matches: the teams, the ready rings and the arena's boundary.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/shared/messages.hpp"
#include "world/shared/records.hpp"

namespace cubes {

/// "Red" or "Blue". Empty for no team.
std::string_view name_of(Team team);
/// The hue of a team's players.
constexpr std::uint8_t team_colour(Team team) {
  return team == Team::red ? 0 : 158;
}
constexpr Team opponent_of(Team team) {
  return team == Team::red ? Team::blue : Team::red;
}

/// Players warm up at the camp or on the pitch, and get ready by standing in a ring there. With
/// teams each team has a ring, which also makes the player join that team.
constexpr Land warm_up_land(const MatchStatus& match) {
  return match.ball ? Land::pitch : Land::meadows;
}
inline constexpr Fixed ready_ring_radius = 2 * tile_side;
Point ready_ring(const Map& map, const MatchStatus& match, Team team);
/// The team of each ring: both teams, or only Team::none.
std::vector<Team> ring_teams(const MatchStatus& match);

/// The arena is a circle in the middle of the Ashlands, whose pillars give cover.
inline constexpr Land arena_land = Land::ashlands;
Point arena_centre(const Map& map);
/// Always true in ball mode, which has no boundary to cross.
bool in_arena(const Map& map, const MatchStatus& match, Point at);

/// Where the player must go: to their ring, or back into the arena. Empty if nowhere.
std::optional<Point> match_goal(const Map& map, const MatchStatus& match, const Player& player);
/// The player's current objective, as one line for the HUD.
std::string match_objective(const Map& map, const MatchStatus& match, const Player& player);

/// Such as "First to 20 kills".
std::string describe_score_limit(const MatchStatus& match);
/// Such as "4:05".
std::string format_clock(int seconds);

}  // namespace cubes
