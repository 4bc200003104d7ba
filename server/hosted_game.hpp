// Runs the server on its own thread, for a player who hosts a game from the client.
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
  /// Never null. Successive views share one map until the ground changes.
  std::shared_ptr<const Patches> patches;
};

/// Only the constructor and the destructor wait for the server.
class HostedGame {
 public:
  /// Starts listening. Throws tickwire::Error, for example if the port is in use.
  explicit HostedGame(const HostSettings& settings);
  /// Stops the game if it is running, and waits up to a second while the players are notified.
  ~HostedGame();

  /// The address that the host's own client connects to.
  [[nodiscard]] tickwire::Address local_address() const;
  /// The addresses that other players can connect to, most useful first.
  [[nodiscard]] const std::vector<tickwire::Address>& addresses() const;
  [[nodiscard]] int players() const;

  /// The latest copy of the world. The server makes a copy each tick, but only while view() keeps
  /// being called, so this is null on the first call and after a gap in the calls.
  [[nodiscard]] std::shared_ptr<const ServerView> view();

  /// Stops the server and sends `reason` to every player. Only the first call has an effect.
  void stop(std::string_view reason);
  [[nodiscard]] bool stopped() const;
  /// The error that ended the server, if there was one.
  [[nodiscard]] std::optional<std::string> failure() const;

 private:
  class ServerThread;
  std::unique_ptr<ServerThread> server_thread_;
};

}  // namespace hosting
