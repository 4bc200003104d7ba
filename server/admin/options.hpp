// The command line of tickwire-admin.
#pragma once

#include <optional>
#include <string>

#include "tickwire/client_types.hpp"

namespace admin {

struct Options {
  /// If set, the other options are unused.
  bool print_key = false;
  tickwire::HostAndPort server;
  /// Has the password and the server's fingerprint, if they were given.
  tickwire::ClientOptions client;
  std::string command;
};

/// Empty after printing --help or --version. Throws tickwire::UsageError.
std::optional<Options> read_options(int argc, char** argv);

}  // namespace admin
