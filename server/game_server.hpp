// The cube game's rules and network server. Both tickwire-server and a hosting client run this.
#pragma once

#include <optional>
#include <utility>

#include "server/settings.hpp"

namespace hosting {

/// The network options, with the game's name added for LAN discovery to list.
inline tickwire::ServerOptions server_options(const HostSettings& settings) {
  tickwire::ServerOptions options = settings.network;
  options.name = settings.game.name;
  return options;
}

struct GameServer {
  /// Starts listening. `listener` must outlive the GameServer. Throws tickwire::Error.
  explicit GameServer(const HostSettings& settings, cubes::GameListener* listener = nullptr,
                      std::optional<cubes::SavedWorld> saved = std::nullopt)
      : rules{settings.game, listener, std::move(saved)}, server{rules, server_options(settings)} {}

  cubes::CubeRules rules;
  tickwire::Server<cubes::Cubes> server;
};

}  // namespace hosting
