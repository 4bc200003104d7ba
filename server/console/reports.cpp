#include "server/console/reports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "net/base/ip.hpp"
#include "net/base/ticks.hpp"

namespace hosting {
namespace {

constexpr std::size_t key_bytes_shown = 4;

std::string pluralize(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string short_key(const cubes::PlayerKey& key) {
  return fmt::format("key {:02x}", fmt::join(std::span{key}.first(key_bytes_shown), ""));
}

std::string format_uptime(tickwire::Tick ticks) {
  const tickwire::Tick seconds = ticks / cubes::Cubes::tick_rate;
  const tickwire::Tick hours = seconds / 3600;
  const std::string days = hours < 24 ? "" : pluralize(hours / 24, "day") + " ";
  return fmt::format("{}{}:{:02}:{:02}", days, hours % 24, seconds / 60 % 60, seconds % 60);
}

std::string describe_connection(const tickwire::ConnectionStats& link) {
  if (link.away) return "away";
  return fmt::format("{:.0f} ms, {:.0f}% loss", tickwire::in_ms(link.round_trip),
                     100 * std::max(link.loss_up, link.loss_down));
}

}  // namespace

std::string describe_status(const GameStats& stats) {
  const cubes::GameSettings& game = stats.game;
  const tickwire::ServerStats& server = stats.server;
  const std::string save =
      stats.save_age ? fmt::format("last saved {:.1f} s ago", tickwire::in_seconds(*stats.save_age))
                     : "saving is off";
  return fmt::format(
      "{} of {} players, {} away; {}, lands of {} tiles, seed {}\n"
      "  up {}, {} lost to stalls, {} snapshots a second\n"
      "  sent {:.1f} MB, received {:.1f} MB; {}",
      server.players, stats.max_players, std::ssize(stats.players) - server.players,
      describe_mode(game), game.size, game.seed, format_uptime(server.tick),
      pluralize(server.dropped_ticks, "tick"), server.snapshots_per_second, server.bytes_sent / 1e6,
      server.bytes_received / 1e6, save);
}

std::string describe_players(const GameStats& stats) {
  std::string text = pluralize(stats.players.size(), "player");
  for (const GameStats::PlayerStats& player : stats.players) {
    text += fmt::format(
        "\n  [{}] {} ({} {:.0f},{:.0f}; {}; {}; {}, {})", static_cast<int>(player.id), player.name,
        land_name(player.land), in_tiles(player.at.x), in_tiles(player.at.z),
        pluralize(player.score.points, "point"), describe_connection(player.connection),
        without_port(player.connection.address), player.key ? short_key(*player.key) : "guest");
  }
  return text;
}

std::string describe_ban(const cubes::Ban& ban) {
  std::vector<std::string> parts;
  if (!ban.name.empty()) parts.push_back(ban.name);
  if (ban.key) parts.push_back(short_key(*ban.key));
  if (ban.address) parts.push_back("address " + without_port(*ban.address));
  return fmt::format("{}{}", fmt::join(parts, ", "),
                     ban.reason.empty() ? "" : " (" + ban.reason + ")");
}

std::string describe_bans(const std::vector<cubes::Ban>& bans) {
  std::string text = pluralize(bans.size(), "ban");
  for (std::size_t i = 0; i < bans.size(); ++i) {
    text += fmt::format("\n  [{}] {}", i + 1, describe_ban(bans[i]));
  }
  return text;
}

}  // namespace hosting
