// tickwire-server's options, from the command line and the config file.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/config_file.hpp"
#include "server/settings.hpp"

namespace hosting {

struct DedicatedServerOptions {
  HostSettings settings;
  std::optional<tickwire::Address> http;

  /// Where the options came from, for `reload`.
  std::span<char*> arguments;
  std::optional<std::filesystem::path> config;
  std::optional<std::filesystem::path> password_file;
  std::vector<ConfigEntry> config_entries;
  /// The config's keys that have no effect, because of a flag.
  std::vector<std::string> overridden_keys;
};

/// Returns nothing after printing --help or --version. Throws tickwire::UsageError.
std::optional<DedicatedServerOptions> read_options(int argc, char** argv);

/// Reads the config and the password file again. Throws tickwire::UsageError.
DedicatedServerOptions reread_options(const DedicatedServerOptions& current);

}  // namespace hosting
