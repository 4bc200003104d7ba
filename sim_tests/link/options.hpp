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
  /// Each takes a file descriptor, of which a process usually gets 1,024.
  int max_clients = 1000;
  int idle_seconds = 120;
};

/// Nothing if --help or --version was all that was asked for. Throws tickwire::Error.
std::optional<ProxyOptions> read_options(int argc, char** argv);

}  // namespace proxy
