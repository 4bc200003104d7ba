#include "world/shared/match.hpp"

#include <fmt/format.h>

#include "world/shared/landmarks.hpp"
#include "world/shared/pitch.hpp"

namespace cubes {
namespace {

std::string warm_up_objective(const MatchStatus& match, const Player& player) {
  if (!player.ready) {
    return match.teams ? "Stand in a ring to pick a team and get ready"
                       : "Stand in the ring to get ready";
  }
  return match.needed < 2 ? "Ready. A match needs a second player"
                          : "Ready. Warm up, or type /unready";
}

}  // namespace

std::string_view name_of(Team team) {
  if (team == Team::none) return "";
  return team == Team::red ? "Red" : "Blue";
}

Point ready_ring(const Map& map, const MatchStatus& match, Team team) {
  if (match.ball) {
    // By the boards, out of the way of play, and in the middle of a tile like every other ring.
    constexpr Fixed offset = 13 * tile_side / 2;
    return centre_of(tile_at(pitch::centre + Point{-offset, 0, pitch::own_end(team) * offset}));
  }
  constexpr Fixed offset = 3 * tile_side;
  const Point camp = centre_of(camp_tile(map));
  return team == Team::none ? camp : camp + Point{.z = team == Team::red ? -offset : offset};
}

std::vector<Team> ring_teams(const MatchStatus& match) {
  return match.teams ? std::vector{Team::red, Team::blue} : std::vector{Team::none};
}

Point arena_centre(const Map& map) {
  return centre_of({map.size / 2, map.size / 2});
}

bool in_arena(const Map& map, const MatchStatus& match, Point at) {
  return match.ball || within(at, arena_centre(map), match.radius_tiles * tile_side);
}

std::optional<Point> match_goal(const Map& map, const MatchStatus& match, const Player& player) {
  if (match.phase == MatchPhase::warm_up && !player.ready)
    return ready_ring(map, match, player.team);
  if (match.underway() && !in_arena(map, match, player.at)) return arena_centre(map);
  return std::nullopt;
}

std::string match_objective(const Map& map, const MatchStatus& match, const Player& player) {
  if (match.phase == MatchPhase::warm_up) return warm_up_objective(match, player);
  if (match.phase == MatchPhase::countdown) return "The match is about to start";
  if (match.phase == MatchPhase::results) return "The match is over";
  if (!in_arena(map, match, player.at)) return "Get back into the arena!";
  return match.phase == MatchPhase::overtime ? "Overtime: take the lead to win"
                                             : describe_score_limit(match);
}

std::string describe_score_limit(const MatchStatus& match) {
  const char* const point = match.ball ? "goal" : "kill";
  if (match.score_limit == 0) return fmt::format("Most {}s wins", point);
  return match.score_limit == 1 ? fmt::format("First {} wins", point)
                                : fmt::format("First to {} {}s", match.score_limit, point);
}

std::string format_clock(int seconds) {
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace cubes
