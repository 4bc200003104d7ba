#include "server/console/reports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <span>

namespace hosting {
namespace {

constexpr std::size_t key_bytes_shown = 4;

std::string counted(std::size_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string without_port(const tickwire::Address& address) {
  const std::string text = to_string(address);
  return text.substr(0, text.rfind(':'));
}

std::string short_key(const cubes::Key& key) {
  return fmt::format("key {:02x}", fmt::join(std::span{key}.first(key_bytes_shown), ""));
}

std::string time_up(tickwire::Tick ticks) {
  const tickwire::Tick seconds = ticks / cubes::Cubes::tick_rate;
  const tickwire::Tick hours = seconds / 3600;
  const std::string days = hours < 24 ? "" : counted(hours / 24, "day") + " ";
  return fmt::format("{}{}:{:02}:{:02}", days, hours % 24, seconds / 60 % 60, seconds % 60);
}

std::string link_of(const tickwire::ConnectionStats& link) {
  if (link.away) return "away";
  return fmt::format("{:.0f} ms, {:.0f}% loss",
                     std::chrono::duration<double, std::milli>{link.round_trip}.count(),
                     100 * std::max(link.loss_up, link.loss_down));
}

}  // namespace

std::string describe_status(const Vitals& vitals) {
  const cubes::Settings& game = vitals.game;
  const tickwire::ServerStats& stats = vitals.stats;
  const std::string save =
      vitals.save_age ? fmt::format("the save is {:.1f} s old",
                                    std::chrono::duration<double>{*vitals.save_age}.count())
                      : "nothing is saved";
  return fmt::format(
      "{} of {} players, {} away; {}, lands of {} tiles, seed {}\n"
      "  up {}, {} lost to stalls, {} snapshots a second\n"
      "  sent {:.1f} MB, received {:.1f} MB; {}",
      stats.players, vitals.max_players, std::ssize(vitals.players) - stats.players,
      name_of(game.mode), game.size, game.seed, time_up(stats.tick),
      counted(stats.dropped_ticks, "tick"), stats.snapshots_per_second, stats.bytes_sent / 1e6,
      stats.bytes_received / 1e6, save);
}

std::string describe_players(const Vitals& vitals) {
  std::string text = counted(vitals.players.size(), "player");
  for (const Vitals::Player& player : vitals.players) {
    text += fmt::format(
        "\n  [{}] {} ({} {:.0f},{:.0f}; {}; {}; {}, {})", static_cast<int>(player.id), player.name,
        word_for(player.land), in_tiles(player.at.x), in_tiles(player.at.z),
        counted(player.score.points, "point"), link_of(player.connection),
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
  std::string text = counted(bans.size(), "ban");
  for (std::size_t i = 0; i < bans.size(); ++i) {
    text += fmt::format("\n  [{}] {}", i + 1, describe_ban(bans[i]));
  }
  return text;
}

}  // namespace hosting
