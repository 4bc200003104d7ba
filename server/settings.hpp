// The settings that a host chooses, on the command line or in the client.
#pragma once

#include "tickwire/server_types.hpp"
#include "world/rules/rules.hpp"

namespace hosting {

struct HostSettings {
  /// The address to listen on, the player limit, and the password if there is one.
  tickwire::ServerOptions network;
  /// The server's name, the mode, the size and the seed.
  cubes::GameSettings game;
};

}  // namespace hosting
