// The one server of the cube game, whether tickwire-server or the window runs it.
#pragma once

#include "server/settings.hpp"

namespace hosting {

struct GameServer {
  /// Listens before it returns. `listener` must outlive it. Throws tickwire::Error.
  explicit GameServer(const Settings& settings, cubes::Listener* listener = nullptr)
      : rules{settings.game, listener}, server{rules, settings.network} {}

  /// Calls `between_updates`, which may stop the server, until every client has been told.
  template <typename Visit>
  void run(Visit between_updates) {
    while (!server.stopped()) {
      server.wait();
      server.update();
      between_updates();
    }
  }

  cubes::CubeRules rules;
  tickwire::Server<cubes::Cubes> server;
};

}  // namespace hosting
