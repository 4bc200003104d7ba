// Tracks clients whose link cannot keep up with the chat. They skip lines instead of being
// disconnected.
#pragma once

#include <cstdint>
#include <map>

#include "world/rules/players/profiles.hpp"

namespace cubes {

class SlowListeners {
 public:
  /// Returns true, and counts the lines as skipped, if the client is too far behind to get them.
  bool try_skip(World& world, ClientId client, std::size_t lines);

  /// Tells each client that has caught up how many lines it missed.
  void send_notices(World& world);

  /// Whether the client's backlog is so large that even private chat cannot be sent.
  static bool is_backlog_full(const World& world, ClientId client);

 private:
  struct SlowClient {
    /// When the client's backlog became large.
    Tick since = 0;
    std::uint32_t skipped_lines = 0;
  };

  std::map<ClientId, SlowClient> slow_clients_;
};

}  // namespace cubes
