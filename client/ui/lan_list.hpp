// The menu's list of games found on the local network.
#pragma once

#include <optional>
#include <string>

#include "client/session/lan_games.hpp"

namespace client {

class LanList {
 public:
  struct Pick {
    std::string address;
    bool spectate = false;
  };

  /// Sends the discovery queries. Throws tickwire::Error.
  explicit LanList(const std::vector<std::uint16_t>& ports);

  /// Reads new replies and draws the list. Returns the game that the user picked, if any.
  std::optional<Pick> draw();

  [[nodiscard]] bool is_searching() const { return !search_.done(); }
  [[nodiscard]] std::size_t size() const { return search_.servers().size(); }

 private:
  tickwire::LanSearch search_;
};

}  // namespace client
