// The command line of tickwire-link.
#pragma once

#include <cstdint>
#include <optional>

#include "tickwire/address.hpp"
#include "tickwire/link.hpp"

namespace proxy {

struct ProxyOptions {
  tickwire::Address listen;
  tickwire::Address server;
  tickwire::TwoWayLink link;
  std::uint64_t seed = 1;
  /// Each client uses a file descriptor, and a process is usually limited to 1,024.
  int max_clients = 1000;
  int idle_seconds = 120;
};

/// Empty after printing --help or --version. Throws tickwire::Error.
std::optional<ProxyOptions> read_options(int argc, char** argv);

}  // namespace proxy
