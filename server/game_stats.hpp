// A copy of a game's statistics, for the console and the HTTP pages. Any thread may hold one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickwire/server_types.hpp"
#include "world/rules/admin.hpp"

namespace hosting {

struct GameStats {
  struct PlayerStats : cubes::PlayerInfo {
    tickwire::ConnectionStats connection;

    [[nodiscard]] bool is_unencrypted() const { return !connection.encrypted && !connection.bot; }
  };

  cubes::GameSettings game;
  cubes::MatchStatus match;
  int max_players = 0;
  int max_spectators = 0;
  std::string fingerprint;
  tickwire::ServerStats server;
  cubes::ChatCounts chat;
  /// Sorted by id. Includes players who are away.
  std::vector<PlayerStats> players;
  std::vector<cubes::SpectatorInfo> spectators;
  /// Empty on a server that does not record.
  std::string record_file;
  std::optional<std::string> recording_failure;
  /// Empty on a server that does not save.
  std::optional<tickwire::Duration> save_age;
};

constexpr std::string_view land_name(cubes::Land land) {
  if (land == cubes::Land::pitch) return "pitch";
  return land == cubes::Land::meadows ? "meadows" : "ashlands";
}

constexpr double in_tiles(cubes::Fixed length) {
  return static_cast<double>(length) / cubes::tile_side;
}

}  // namespace hosting
