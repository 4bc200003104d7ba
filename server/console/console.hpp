// The commands that a host types.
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
  /// What it needs beyond the rules.
  struct Host {
    std::function<Vitals()> vitals;
    /// Empty on a server that does not save.
    std::function<void()> save;
    /// The reason may be empty.
    std::function<void(std::string_view reason)> stop;
  };

  Console(cubes::CubeRules& rules, Host host);

  /// Carries out one line, and gives the reply, if any. A line that is wrong changes nothing.
  [[nodiscard]] std::string obey(std::string_view line);

 private:
  struct Command;
  static std::span<const Command> commands();

  std::string status(const std::string& rest);
  std::string players(const std::string& rest);
  std::string say(const std::string& rest);
  std::string kick(const std::string& rest);
  std::string ban(const std::string& rest);
  std::string bans(const std::string& rest);
  std::string unban(const std::string& rest);
  std::string forget(const std::string& rest);
  std::string restart(const std::string& rest);
  std::string save(const std::string& rest);
  std::string stop(const std::string& rest);
  std::string help(const std::string& rest);

  /// The name itself, or that of the player whose [NUMBER] it is.
  [[nodiscard]] std::string name_in(const std::string& typed) const;

  cubes::CubeRules& rules_;
  cubes::Admin admin_;
  Host host_;
};

}  // namespace hosting
