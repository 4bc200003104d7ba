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

/// A server that answered. Every field but `address` and `ping` is the server's unverified claim.
struct FoundServer {
  /// One short line of valid UTF-8, which may be empty.
  std::string name;
  Address address;
  int players = 0;
  int max_players = 0;
  Duration ping{};
  /// The server requires a password.
  bool locked = false;
  /// False if the server uses another protocol version, and so would refuse this client.
  bool compatible = true;
  /// `ServerOptions::description`, cleaned like the name.
  std::string description{};
};

/// A single search, which takes 1.5 s. Only one thread at a time may use it.
class LanSearch {
 public:
  /// Searches up to 16 `ports` for servers whose game is named `game`. Throws Error if no socket
  /// can be opened.
  explicit LanSearch(std::string_view game,
                     const std::vector<std::uint16_t>& ports = {default_port})
      : LanSearch{game, ports, system_platform()} {}
  /// For the library's simulator.
  LanSearch(std::string_view game, const std::vector<std::uint16_t>& ports, Platform& platform);
  ~LanSearch();

  /// Never blocks. Call it on each frame until `done`, after which nothing more is sent.
  void update();
  [[nodiscard]] bool done() const;

  /// Up to 256 distinct servers, in the order in which they answered. Valid until the next
  /// `update`.
  [[nodiscard]] const std::vector<FoundServer>& servers() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tickwire
