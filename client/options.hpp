#pragma once

#include <optional>
#include <string>

#include "tickwire/link.hpp"

namespace client {

struct LaunchOptions {
  /// Empty to start in the menu.
  std::string connect;
  /// Empty for the remembered one.
  std::string name;
  tickwire::Link link;
};

/// Empty if --help or --version was all. Throws tickwire::UsageError, or tickwire::Error for an
/// unknown host.
std::optional<LaunchOptions> read_options(int argc, char** argv);

}  // namespace client
