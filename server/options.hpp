// tickwire-server's options, from the command line and the config file.
#pragma once

#include <filesystem>
#include <optional>

#include "server/save/save.hpp"
#include "server/settings.hpp"

namespace hosting {

struct DedicatedServerOptions {
  HostSettings settings;
  std::optional<tickwire::Address> http;
  std::optional<std::filesystem::path> save;
  /// A save has its own mode, size and seed, which defaults must not override.
  Save::Overrides overrides;
};

/// Returns nothing after printing --help or --version. Throws tickwire::UsageError.
std::optional<DedicatedServerOptions> read_options(int argc, char** argv);

}  // namespace hosting
