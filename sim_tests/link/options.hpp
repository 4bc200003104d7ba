// The command line of tickwire-link.
#pragma once

#include <cstdint>
#include <optional>

#include "tickwire/address.hpp"
#include "tickwire/scenario.hpp"

namespace proxy {

struct ProxyOptions {
  tickwire::Address listen;
  tickwire::Address server;
  /// Has one group, with the link to start with, and only the link events that affect that group.
  tickwire::Scenario scenario{.groups = {{}}};
  /// How many of the file's events for that group are not link events, and so were left out.
  std::size_t ignored_events = 0;
  bool plays_file = false;
  bool quiet = false;
  std::uint64_t seed = 1;
  /// Each client uses a file descriptor, and a process is usually limited to 1,024.
  int max_clients = 1000;
  int idle_seconds = 120;
};

/// Empty after printing --help or --version. Throws tickwire::Error.
std::optional<ProxyOptions> read_options(int argc, char** argv);

}  // namespace proxy
