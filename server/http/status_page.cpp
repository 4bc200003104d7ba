// The /status page.
#include <cmath>
#include <nlohmann/json.hpp>

#include "net/base/ticks.hpp"
#include "server/http/pages.hpp"

namespace hosting {
namespace {

double to_hundredths(double value) {
  return std::round(value * 100) / 100;
}

}  // namespace

Page status_page(const GameStats& stats) {
  using Json = nlohmann::ordered_json;

  Json players = Json::array();
  for (const GameStats::PlayerStats& player : stats.players) {
    if (player.connection.away) continue;
    players.push_back({{"id", static_cast<int>(player.id)},
                       {"name", player.name},
                       {"land", land_name(player.land)},
                       {"x", to_hundredths(in_tiles(player.at.x))},
                       {"z", to_hundredths(in_tiles(player.at.z))},
                       {"rtt_ms", to_hundredths(tickwire::in_ms(player.connection.round_trip))}});
  }
  const Json status{
      {"name", stats.game.name}, {"tick", stats.server.tick}, {"players", std::move(players)}};
  return {.type = "application/json", .body = status.dump() + "\n"};
}

}  // namespace hosting
