// The command line of tickwire-client.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/session/join_flow.hpp"
#include "client/session/playback.hpp"
#include "tickwire/link.hpp"

namespace client {

struct LaunchOptions {
  /// Empty to start in the menu.
  std::string connect;
  bool spectate = false;
  /// Null unless the window starts with a replay.
  std::unique_ptr<Playback> replay;
  /// Empty to use the name in the settings.
  std::string name;
  tickwire::Link link;
  /// For the server of `connect`, or else for the first game that the user joins or hosts.
  std::string password;
  ServerRequirements requirements;
};

/// Returns nothing after printing --help or --version. Throws tickwire::UsageError for a bad
/// option or replay, or tickwire::Error for an unknown host.
std::optional<LaunchOptions> read_options(int argc, char** argv);

}  // namespace client
