#include "server/http/status_page.hpp"

#include <chrono>
#include <cmath>
#include <nlohmann/json.hpp>

namespace hosting {
namespace {

double to_hundredths(double value) {
  return std::round(value * 100) / 100;
}

}  // namespace

Page status_page(const GameStats& stats) {
  using Json = nlohmann::ordered_json;
  using Milliseconds = std::chrono::duration<double, std::milli>;

  Json players = Json::array();
  for (const GameStats::PlayerStats& player : stats.players) {
    if (player.connection.away) continue;
    players.push_back(
        {{"id", static_cast<int>(player.id)},
         {"name", player.name},
         {"land", land_name(player.land)},
         {"x", to_hundredths(in_tiles(player.at.x))},
         {"z", to_hundredths(in_tiles(player.at.z))},
         {"rtt_ms", to_hundredths(Milliseconds{player.connection.round_trip}.count())}});
  }
  const Json status{
      {"name", stats.game.name}, {"tick", stats.server.tick}, {"players", std::move(players)}};
  return {.type = "application/json", .body = status.dump() + "\n"};
}

}  // namespace hosting
