// The settings that a host chooses, on the command line or in the client.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/save/save.hpp"
#include "server/server_key.hpp"
#include "tickwire/server_types.hpp"
#include "world/rules/rules.hpp"

namespace hosting {

struct HostSettings {
  /// The address to listen on, the limits on players and spectators, the spectators' delay, the
  /// threads, and the password and the replay's file if there are any.
  tickwire::ServerOptions network;
  /// The server's name, the mode, the size and the seed.
  cubes::GameSettings game;
  /// Used unless `network.key` is set. With `default_key_file()`, players recognise this machine in
  /// later games.
  KeyFile key_file;

  /// How many bots the server runs itself. They count towards the player limit.
  int bots = 0;

  std::vector<cubes::PlayerKey> admins;
  /// For a HostedGame: the host's own key, if they have one. See `HostedGame::client_options`.
  std::optional<tickwire::SecretKey> host_key;
  /// The lines of the message of the day.
  std::vector<std::string> motd;

  /// Keeps the lands, the players, the bans and the admins in this file, and resumes from it.
  std::optional<std::filesystem::path> save;
  /// A save has its own mode, size, seed and match settings, which defaults must not override. A
  /// HostedGame always overrides the mode and the teams.
  Save::Overrides overrides;
  std::optional<std::filesystem::path> log_file;
};

}  // namespace hosting
