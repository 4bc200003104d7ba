// The command line of tickwire-server, over its config file.
#pragma once

#include <filesystem>
#include <optional>

#include "server/settings.hpp"

namespace hosting {

struct DedicatedServerOptions {
  Settings settings;
  std::optional<tickwire::Address> http;
  std::optional<std::filesystem::path> save;
  /// Whether the host chose these or left the default, which matters to a save that has its own.
  bool mode_given = false;
  bool size_given = false;
  bool seed_given = false;
};

/// Empty if --help or --version was all that was asked for. Throws tickwire::UsageError.
std::optional<DedicatedServerOptions> read_options(int argc, char** argv);

}  // namespace hosting
