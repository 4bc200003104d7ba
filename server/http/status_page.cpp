// The /status page.
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "net/base/ticks.hpp"
#include "server/http/pages.hpp"

namespace hosting {
namespace {

using Json = nlohmann::ordered_json;

Json team_json(cubes::Team team) {
  if (team == cubes::Team::none) return nullptr;
  return team == cubes::Team::red ? "red" : "blue";
}

Json match_json(const cubes::MatchStatus& match) {
  // In the order of MatchPhase.
  constexpr std::array phases{"none", "warm-up", "countdown", "playing", "overtime", "results"};

  Json json{{"number", match.number},
            {"phase", phases.at(static_cast<std::size_t>(match.phase))},
            {"seconds_left", match.seconds_left},
            {"score_limit", match.score_limit}};
  if (match.teams) json["teams"] = {{"red", match.red_score}, {"blue", match.blue_score}};
  return json;
}

double to_hundredths(double value) {
  return std::round(value * 100) / 100;
}

}  // namespace

Page status_page(const GameStats& stats) {
  const bool match = cubes::has_matches(stats.game.mode);

  Json players = Json::array();
  for (const GameStats::PlayerStats& player : stats.players) {
    if (player.connection.away) continue;
    players.push_back({{"id", static_cast<int>(player.id)},
                       {"name", player.name},
                       {"land", land_name(player.land)},
                       {"x", to_hundredths(in_tiles(player.at.x))},
                       {"z", to_hundredths(in_tiles(player.at.z))},
                       {"rtt_ms", to_hundredths(tickwire::in_ms(player.connection.round_trip))},
                       {"encrypted", !player.is_unencrypted()}});
    if (player.connection.bot) players.back()["bot"] = true;
    if (match) {
      players.back().update({{"team", team_json(player.score.team)},
                             {"ready", player.score.ready},
                             {"kills", player.score.kills},
                             {"deaths", player.score.deaths}});
    }
    if (stats.game.mode == cubes::Mode::ball) players.back()["goals"] = player.score.points;
  }
  Json status{{"name", stats.game.name},
              {"mode", name_of(stats.game.mode)},
              {"tick", stats.server.tick},
              {"players", std::move(players)}};
  if (stats.max_spectators > 0) status["spectators"] = stats.server.spectators;
  if (match) status["match"] = match_json(stats.match);
  return {.type = "application/json", .body = status.dump() + "\n"};
}

}  // namespace hosting
