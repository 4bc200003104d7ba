// The games that answer on the local network.
#pragma once

#include <optional>
#include <string>

#include "client/session/lan_games.hpp"

namespace client {

class LanList {
 public:
  /// Sends the questions. Throws tickwire::Error.
  explicit LanList(const std::vector<std::uint16_t>& ports);

  /// Takes in the answers so far and draws them. Gives the address of the game that was picked.
  std::optional<std::string> draw();

  [[nodiscard]] bool is_searching() const { return !search_.done(); }
  [[nodiscard]] std::size_t size() const { return search_.servers().size(); }

 private:
  tickwire::LanSearch search_;
};

}  // namespace client
