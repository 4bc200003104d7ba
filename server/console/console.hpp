// The commands that a host types on standard input, and that admins send from their clients.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "server/game_stats.hpp"
#include "server/save/save.hpp"
#include "world/rules/admin.hpp"

namespace hosting {

/// Use it on the tick thread, between updates.
class Console {
 public:
  /// The parts of the server that commands need besides the rules.
  struct Callbacks {
    std::function<GameStats()> game_stats;
    /// Empty on a server that does not save.
    std::function<void(Save::DoneCallback)> save;
    /// Returns the reply, or throws tickwire::UsageError. Empty in a hosting client.
    std::function<std::string()> reload;
    /// The reason may be empty.
    std::function<void(std::string_view reason)> stop;
    std::function<void(std::string_view line)> log;
  };

  Console(cubes::CubeRules& rules, Callbacks callbacks);

  /// Runs one command and returns the reply, which may be empty. An invalid line changes nothing.
  [[nodiscard]] cubes::CommandResult execute(std::string_view line);
  /// Runs the next command from an admin's client, if there is one. Logs it, and sends the reply.
  void run_remote_command();

 private:
  struct Command;
  static std::span<const Command> commands();

  /// The arguments "TARGET [for TIME][: REASON]".
  struct Penalty {
    std::string target;
    std::optional<cubes::WallTime> expires;
    std::string reason;
  };

  std::string status(const std::string& args);
  std::string players(const std::string& args);
  std::string say(const std::string& args);
  std::string kick(const std::string& args);
  std::string ban(const std::string& args);
  std::string bans(const std::string& args);
  std::string unban(const std::string& args);
  std::string mute(const std::string& args);
  std::string mutes(const std::string& args);
  std::string unmute(const std::string& args);
  std::string forget(const std::string& args);
  std::string reset_scores(const std::string& args);
  std::string add_admin(const std::string& args);
  std::string admins(const std::string& args);
  std::string remove_admin(const std::string& args);
  std::string reload(const std::string& args);
  std::string restart(const std::string& args);
  std::string save(const std::string& args);
  std::string stop(const std::string& args);
  std::string help(const std::string& args);

  [[nodiscard]] Penalty parse_penalty(const std::string& args) const;
  /// Turns a [NUMBER] into the name of the player with that id. Returns other text unchanged.
  [[nodiscard]] std::string resolve_name(const std::string& typed) const;

  cubes::CubeRules& rules_;
  cubes::Admin admin_;
  Callbacks callbacks_;
  /// The client whose command is running. A command that replies later clears it.
  std::optional<tickwire::ClientId> reply_to_;
};

}  // namespace hosting
