// A running game: its rules, network server, save and console. Both tickwire-server and a hosting
// client run one.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/console/console.hpp"
#include "server/game_log.hpp"
#include "server/settings.hpp"

namespace hosting {

/// Use it on one thread:
///
///     while (!game.server().stopped()) {
///       game.server().wait();
///       if (game.update()) game.run_commands();
///     }
///     game.finish();
class GameServer {
 public:
  /// Starts listening. `log` must outlive the GameServer. `reload` runs the console command of that
  /// name, if there are files to reload. Throws tickwire::Error.
  GameServer(const HostSettings& settings, GameLog& log, std::function<std::string()> reload = {});

  /// Returns whether a tick ran.
  bool update();
  /// Call after each tick. Runs the line that the host has typed, if any, and at most one admin's
  /// command, so that a script cannot stall the game.
  void run_commands(const std::optional<std::string>& typed = std::nullopt);
  /// Logs the reason, and sends it to every player. Only the first call has an effect.
  void stop(std::string_view reason);
  /// Call once the server has stopped. Throws tickwire::Error if the save cannot be written.
  void finish();

  /// Applies the name, the password, the player limit, the admins and the message of the day.
  /// Throws tickwire::UsageError, and then changes nothing.
  void reconfigure(const HostSettings& settings);

  [[nodiscard]] GameStats stats();
  [[nodiscard]] tickwire::Server<cubes::Cubes>& server() { return server_; }
  [[nodiscard]] cubes::CubeRules& rules() { return rules_; }

 private:
  [[nodiscard]] std::unique_ptr<Save> open_save(const HostSettings& settings);
  [[nodiscard]] Console::Callbacks console_callbacks(std::function<std::string()> reload);
  void update_save();
  void check_recording();

  GameLog& log_;
  ServerKey key_;
  std::unique_ptr<Save> save_;
  cubes::CubeRules rules_;
  tickwire::ServerOptions network_;
  tickwire::Server<cubes::Cubes> server_;
  cubes::Admin admin_{rules_};
  Console console_;
  std::optional<std::string> requested_stop_;
  bool stopping_ = false;
  bool recording_failed_ = false;
};

}  // namespace hosting
