// The one server of the cube game, whether tickwire-server or the window runs it.
#pragma once

#include <optional>
#include <utility>

#include "server/settings.hpp"

namespace hosting {

/// A LAN search lists the name that players see.
inline tickwire::ServerOptions server_options(const Settings& settings) {
  tickwire::ServerOptions options = settings.network;
  options.name = settings.game.name;
  return options;
}

struct GameServer {
  /// Listens before it returns. `listener` must outlive it. Throws tickwire::Error.
  explicit GameServer(const Settings& settings, cubes::Listener* listener = nullptr,
                      std::optional<cubes::Saved> saved = std::nullopt)
      : rules{settings.game, listener, std::move(saved)}, server{rules, server_options(settings)} {}

  cubes::CubeRules rules;
  tickwire::Server<cubes::Cubes> server;
};

}  // namespace hosting
