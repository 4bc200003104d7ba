#include "server/console/reports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "net/base/ip.hpp"
#include "net/base/ticks.hpp"

namespace hosting {
namespace {

using cubes::short_key;

std::string pluralize(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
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

std::string describe_client(const tickwire::ConnectionStats& link,
                            const std::optional<cubes::PlayerKey>& key) {
  if (link.bot) return "bot";
  return fmt::format("{}; {}, {}", describe_connection(link), without_port(link.address),
                     key ? short_key(*key) : "guest");
}

std::string describe_marks(const GameStats::PlayerStats& player) {
  return fmt::format("{}{}{}", player.admin ? "; admin" : "", player.muted ? "; muted" : "",
                     player.is_unencrypted() ? "; protocol 1, not encrypted" : "");
}

// Each part is a line of its own, and is left out if the server does not have the feature.
std::string describe_spectators_and_recording(const GameStats& stats) {
  std::string text;
  if (stats.max_spectators > 0) {
    text += fmt::format("\n  {} of {} spectators", stats.server.spectators, stats.max_spectators);
  }
  if (stats.recording_failure) {
    text += "\n  the recording has stopped: " + *stats.recording_failure;
  } else if (!stats.record_file.empty()) {
    text += "\n  recording to " + stats.record_file;
  }
  return text;
}

std::string describe_expiry(const std::optional<cubes::WallTime>& expires, cubes::WallTime now) {
  return expires ? " for " + cubes::describe_period(*expires - now) : "";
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
      "  sent {:.1f} MB, received {:.1f} MB; {}\n"
      "  fingerprint {}{}",
      server.players, stats.max_players, std::ssize(stats.players) - server.players,
      describe_mode(game), game.size, game.seed, format_uptime(server.tick),
      pluralize(server.dropped_ticks, "tick"), server.snapshots_per_second, server.bytes_sent / 1e6,
      server.bytes_received / 1e6, save, stats.fingerprint,
      describe_spectators_and_recording(stats));
}

std::string describe_players(const GameStats& stats) {
  std::string text = pluralize(stats.players.size(), "player");
  for (const GameStats::PlayerStats& player : stats.players) {
    text += fmt::format("\n  [{}] {} ({} {:.0f},{:.0f}; {}; {}{})", static_cast<int>(player.id),
                        player.name, land_name(player.land), in_tiles(player.at.x),
                        in_tiles(player.at.z), pluralize(player.score.points, "point"),
                        describe_client(player.connection, player.key), describe_marks(player));
  }
  if (!stats.spectators.empty()) text += "\n" + pluralize(stats.spectators.size(), "spectator");
  for (const cubes::SpectatorInfo& spectator : stats.spectators) {
    text += fmt::format("\n  {} {} ({})", spectator.label, spectator.name,
                        describe_client(spectator.connection, spectator.connection.key));
  }
  return text;
}

std::string describe_reason(const std::string& reason) {
  return reason.empty() ? "" : " (" + reason + ")";
}

std::string describe_ban(const cubes::Ban& ban, cubes::WallTime now) {
  std::vector<std::string> parts;
  if (!ban.name.empty()) parts.push_back(ban.name);
  if (ban.key) parts.push_back(short_key(*ban.key));
  if (ban.address && ban.prefix_bits) {
    parts.push_back(fmt::format("subnet {}/{}", without_port(*ban.address), *ban.prefix_bits));
  } else if (ban.address) {
    parts.push_back("address " + without_port(*ban.address));
  }
  return fmt::format("{}{}{}", fmt::join(parts, ", "), describe_expiry(ban.expires, now),
                     describe_reason(ban.reason));
}

std::string describe_bans(const std::vector<cubes::Ban>& bans, cubes::WallTime now) {
  std::string text = pluralize(bans.size(), "ban");
  for (std::size_t i = 0; i < bans.size(); ++i) {
    text += fmt::format("\n  [{}] {}", i + 1, describe_ban(bans[i], now));
  }
  return text;
}

std::string describe_muted(const cubes::Mute& mute, cubes::WallTime now) {
  return mute.name + describe_expiry(mute.expires, now) + describe_reason(mute.reason);
}

std::string describe_mutes(const std::vector<cubes::Mute>& mutes, cubes::WallTime now) {
  std::string text = pluralize(mutes.size(), "muted player");
  for (const cubes::Mute& mute : mutes) text += "\n  " + describe_muted(mute, now);
  return text;
}

std::string describe_admin(const cubes::SavedAdmin& admin) {
  if (admin.name.empty()) return short_key(admin.key);
  return fmt::format("{} ({})", admin.name, short_key(admin.key));
}

std::string describe_admins(const std::vector<cubes::AdminInfo>& admins) {
  std::string text = pluralize(admins.size(), "admin");
  for (const cubes::AdminInfo& admin : admins) {
    text += fmt::format("\n  {} ({}{})", cubes::key_text(admin.key),
                        admin.configured ? "from the settings" : "added",
                        admin.name.empty() ? "" : " as " + admin.name);
  }
  return text;
}

}  // namespace hosting
