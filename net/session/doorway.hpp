// Connections that have not yet said a valid hello.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string_view>

#include "session/farewell.hpp"
#include "session/limits.hpp"

namespace tickwire {

using Token = std::array<std::byte, token_bytes>;

class Doorway {
 public:
  Doorway(std::string_view game_name, Transport& transport, Platform& platform)
      : game_name_{game_name}, transport_{transport}, platform_{platform} {}

  void challenge(PeerId peer, Tick deadline);

  /// Why the hello is refused, if it is. Either way the peer has left the doorway.
  [[nodiscard]] std::optional<Farewell> examine(PeerId peer, wire::Hello::Reader hello);

  void remove(PeerId peer) { waiting_.erase(peer); }
  void expire(Tick now);
  void turn_away_all(const Farewell& farewell);

 private:
  struct Visitor {
    std::array<std::byte, 16> nonce{};
    Tick deadline = 0;
  };

  std::string_view game_name_;
  Transport& transport_;
  Platform& platform_;
  std::map<PeerId, Visitor> waiting_;
};

}  // namespace tickwire
