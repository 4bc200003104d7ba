// The players whose link cannot keep up with the chat. They miss lines, and stay in the game.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "world/rules/players/profiles.hpp"

namespace cubes {

class SlowListeners {
 public:
  /// Whether that client is to miss so many lines of chat now. If so, they are counted.
  bool try_skip(World& world, ClientId client, std::size_t lines);

  /// Tells those who have caught up how many lines they missed.
  void send_notices(World& world);

  /// Whether so much waits for that client that even private chat cannot be sent.
  static bool is_backlog_full(const World& world, ClientId client);

 private:
  struct SlowClient {
    /// Since when its backlog has been large.
    Tick since = 0;
    std::uint32_t skipped_lines = 0;
  };

  std::map<ClientId, SlowClient> slow_clients_;
};

}  // namespace cubes
