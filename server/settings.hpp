// All that a host chooses, whether on the command line or in the window.
#pragma once

#include "tickwire/server_types.hpp"
#include "world/rules/rules.hpp"

namespace hosting {

struct Settings {
  /// The address to listen on, the most players, and any password.
  tickwire::ServerOptions network;
  /// The server's name, the mode, the size and the seed.
  cubes::Settings game;
};

}  // namespace hosting
