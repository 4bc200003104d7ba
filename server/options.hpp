// The command line of tickwire-server.
#pragma once

#include <optional>

#include "server/settings.hpp"

namespace hosting {

/// Empty if --help or --version was all that was asked for. Throws tickwire::UsageError.
std::optional<Settings> read_options(int argc, char** argv);

}  // namespace hosting
