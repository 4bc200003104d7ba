// tickwire-server: the game, with its log, console, save and HTTP pages.
#pragma once

#include "server/options.hpp"

namespace hosting {

/// Runs until a signal or the console stops it. Throws tickwire::Error.
void run_dedicated_server(const DedicatedServerOptions& options);

}  // namespace hosting
