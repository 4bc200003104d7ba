// Finds a game's servers on the local networks.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tickwire/address.hpp"
#include "tickwire/detail/platform.hpp"
#include "tickwire/types.hpp"

namespace tickwire {

/// All but the address and the ping is the server's own word.
struct FoundServer {
  /// One short line of valid UTF-8, which may be empty.
  std::string name;
  Address address;
  int players = 0;
  int max_players = 0;
  Duration ping{};
  /// It asks for a password.
  bool locked = false;
  /// If not, it speaks another version of the protocol and would refuse this client.
  bool compatible = true;
};

/// One search, which takes a second and a half. One thread at a time may use it.
class LanSearch {
 public:
  /// Asks on each of up to 16 `ports` for servers whose game is named `game`. Throws Error if no
  /// socket can be had.
  explicit LanSearch(std::string_view game,
                     const std::vector<std::uint16_t>& ports = {default_port})
      : LanSearch{game, ports, system_platform()} {}
  /// For the library's own simulated machines.
  LanSearch(std::string_view game, const std::vector<std::uint16_t>& ports, Platform& platform);
  ~LanSearch();

  /// Never blocks. Call it on each frame until `done`, after which nothing more is sent.
  void update();
  [[nodiscard]] bool done() const;

  /// At most 256, each once, in the order in which they answered. Valid until the next `update`.
  [[nodiscard]] const std::vector<FoundServer>& servers() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tickwire
