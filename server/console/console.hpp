// The admin commands that a host types on standard input.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "server/game_stats.hpp"
#include "world/rules/admin.hpp"

namespace hosting {

/// Use it on the tick thread, between updates.
class Console {
 public:
  /// The parts of the server that commands need besides the rules.
  struct Callbacks {
    std::function<GameStats()> game_stats;
    /// Empty on a server that does not save.
    std::function<void()> save;
    /// The reason may be empty.
    std::function<void(std::string_view reason)> stop;
  };

  Console(cubes::CubeRules& rules, Callbacks callbacks);

  /// Runs one command and returns the reply, which may be empty. An invalid line changes nothing.
  [[nodiscard]] std::string execute(std::string_view line);

 private:
  struct Command;
  static std::span<const Command> commands();

  std::string status(const std::string& args);
  std::string players(const std::string& args);
  std::string say(const std::string& args);
  std::string kick(const std::string& args);
  std::string ban(const std::string& args);
  std::string bans(const std::string& args);
  std::string unban(const std::string& args);
  std::string forget(const std::string& args);
  std::string restart(const std::string& args);
  std::string save(const std::string& args);
  std::string stop(const std::string& args);
  std::string help(const std::string& args);

  /// Turns a [NUMBER] into the name of the player with that id. Returns other text unchanged.
  [[nodiscard]] std::string resolve_name(const std::string& typed) const;

  cubes::CubeRules& rules_;
  cubes::Admin admin_;
  Callbacks callbacks_;
};

}  // namespace hosting
