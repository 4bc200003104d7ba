// tickwire-server's options, from the command line and the config file.
#pragma once

#include <filesystem>
#include <optional>

#include "server/settings.hpp"

namespace hosting {

struct DedicatedServerOptions {
  HostSettings settings;
  std::optional<tickwire::Address> http;
  std::optional<std::filesystem::path> save;
  /// Whether the host set each of these explicitly. A save has its own values, which defaults must
  /// not override.
  bool mode_given = false;
  bool size_given = false;
  bool seed_given = false;
};

/// Returns nothing after printing --help or --version. Throws tickwire::UsageError.
std::optional<DedicatedServerOptions> read_options(int argc, char** argv);

}  // namespace hosting
