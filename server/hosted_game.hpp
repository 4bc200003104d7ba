// Runs the server on its own thread, for a player who hosts a game from the client.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "server/settings.hpp"
#include "tickwire/client_types.hpp"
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

class GameLog;
class GameServer;
class ViewCopier;

/// Only the constructor and the destructor wait for the server. The host is an admin, and so has
/// the console's commands after /admin.
class HostedGame {
 public:
  /// Starts listening. Throws tickwire::Error, for example if the port is in use, or the save or
  /// the key file cannot be used.
  explicit HostedGame(const HostSettings& settings);
  /// Stops the game if it is running, and waits up to a second while the players are notified.
  ~HostedGame();

  /// The address, the password, the fingerprint and the key with which the host's own client joins
  /// as an admin. The key is `HostSettings::host_key`. If that is empty, it is a key for this game
  /// only, with which the host plays as a guest.
  [[nodiscard]] const tickwire::ClientOptions& client_options() const { return client_options_; }
  /// For the other players to compare with what their clients show.
  [[nodiscard]] const std::string& fingerprint() const { return client_options_.server_key; }
  /// The address that the host's own client connects to.
  [[nodiscard]] tickwire::Address local_address() const { return client_options_.server.front(); }
  /// The addresses that other players can connect to, most useful first.
  [[nodiscard]] const std::vector<tickwire::Address>& addresses() const { return addresses_; }
  [[nodiscard]] int players() const { return copy_shared().players; }

  /// The latest copy of the world. The server makes a copy each tick, but only while view() keeps
  /// being called, so this is null on the first call and after a gap in the calls.
  [[nodiscard]] std::shared_ptr<const ServerView> view();

  /// Stops the server and sends `reason` to every player. Only the first call has an effect.
  void stop(std::string_view reason);
  [[nodiscard]] bool stopped() const { return copy_shared().stopped; }
  /// The error that ended the server, or that kept it from writing its save as it stopped.
  [[nodiscard]] std::optional<std::string> failure() const { return copy_shared().failure; }

 private:
  /// The state that both threads use, guarded by `mutex_`.
  struct Shared {
    std::optional<std::string> stop_reason;
    tickwire::Tick view_wanted_until = 0;

    tickwire::Tick tick = 0;
    int players = 0;
    std::shared_ptr<const ServerView> view;
    bool stopped = false;
    std::optional<std::string> failure;
  };

  void run();
  void sync_shared(ViewCopier& copier);
  [[nodiscard]] Shared copy_shared() const;

  std::unique_ptr<GameLog> log_;
  std::unique_ptr<GameServer> game_;
  tickwire::ClientOptions client_options_;
  std::vector<tickwire::Address> addresses_;

  mutable std::mutex mutex_;
  Shared shared_;
  std::thread thread_;
};

}  // namespace hosting
