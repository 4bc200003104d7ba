// The server on a thread of its own, for a player who hosts a game.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/settings.hpp"
#include "tickwire/address.hpp"
#include "world/shared/records.hpp"

namespace hosting {

/// A copy of the world as the server has it, in every land.
struct ServerView {
  using Patches = std::map<tickwire::PatchKey, cubes::Patch>;

  tickwire::Tick tick = 0;
  std::vector<tickwire::Sighting<cubes::Entity>> entities;
  /// Never null. Views share one copy until the ground changes.
  std::shared_ptr<const Patches> patches;
};

/// No call waits for the server, but for the constructor and the destructor.
class HostedGame {
 public:
  /// Listens before it returns. Throws tickwire::Error, as for a port in use.
  explicit HostedGame(const Settings& settings);
  /// Stops the game if need be, and waits until the players are told: a second at most.
  ~HostedGame();

  /// What the host's own client dials.
  [[nodiscard]] tickwire::Address local_address() const;
  /// What friends dial, most useful first.
  [[nodiscard]] const std::vector<tickwire::Address>& addresses() const;
  [[nodiscard]] int players() const;

  /// The newest copy. Copies are made each tick, but only while they are asked for, so this is
  /// null at first and after a pause.
  [[nodiscard]] std::shared_ptr<const ServerView> view();

  /// Tells every player why. The first reason stands.
  void stop(std::string_view reason);
  [[nodiscard]] bool stopped() const;
  /// Why the server ended, if it did so by itself.
  [[nodiscard]] std::optional<std::string> failure() const;

 private:
  class ServerThread;
  std::unique_ptr<ServerThread> server_thread_;
};

}  // namespace hosting
