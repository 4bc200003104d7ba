// Runs the network client on its own thread, so that a slow or blocked window stays connected.
#pragma once

#include <array>
#include <deque>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "client/session/input_latch.hpp"
#include "client/session/trench.hpp"
#include "tickwire/client.hpp"
#include "world/shared/game.hpp"
#include "world/shared/roster.hpp"

namespace client {

using GameClient = tickwire::Client<cubes::Cubes>;

/// A server, with what to prove to it and what to demand of it. See tickwire::ClientOptions.
struct ServerAccess {
  tickwire::HostAndPort host;
  std::string password{};
  /// Empty for any key.
  std::string fingerprint{};
  bool require_encryption = false;
  bool allow_unencrypted_password = false;
  bool spectate = false;
};

/// The server to join, and the player's identity.
struct JoinOptions {
  ServerAccess server;
  cubes::Hello player;
  /// A second player to add at once.
  std::optional<cubes::Hello> partner;
  /// Empty for a guest.
  std::optional<tickwire::SecretKey> key;
  /// Simulated network conditions, applied to each direction.
  tickwire::Link link;
};

struct ConnectionResult {
  /// Why the connection ended, as shown to the user. Empty if the user chose to leave.
  std::string reason;
  /// An error on this machine, such as an unknown host name, counts as `no_answer`.
  tickwire::Ending::Reason cause = tickwire::Ending::Reason::no_answer;
  /// Empty if the server never answered.
  std::optional<tickwire::ServerSecurity> security{};
  bool had_partner = false;
};

class Connection {
 public:
  /// The state shared by the window's thread and the network thread. Access it through `with`.
  struct Shared {
    /// Updates the client with the latched input and collects its messages. `client` must be set.
    void update();

    /// Empty until the server's host name has been resolved.
    std::optional<GameClient> client;
    std::array<InputLatch, tickwire::max_seats> latches;
    std::array<TrenchGuide, tickwire::max_seats> trenches;
    cubes::Roster roster;
    bool roster_changed = false;
    /// Chat lines that the window has not collected yet, at most ChatLog::max_lines.
    std::deque<cubes::Line> lines;
  };

  /// Never blocks.
  explicit Connection(JoinOptions join_options);
  /// Disconnects from the server, which takes at most a second.
  ~Connection();

  /// Calls `work` with the mutex held. Keep `work` short: it blocks the network thread.
  template <typename Work>
  auto with(const Work& work) {
    const std::scoped_lock lock{mutex_};
    return work(shared_);
  }

  /// Updates the client at once. Call before each frame, so that all due ticks have run.
  void poll();
  void leave();

  /// Empty until the connection has ended.
  std::optional<ConnectionResult> result();

 private:
  void run();
  void advance();

  JoinOptions join_options_;
  std::future<std::vector<tickwire::Address>> addresses_;

  std::mutex mutex_;
  Shared shared_;
  std::optional<ConnectionResult> result_;
  std::thread thread_;
};

}  // namespace client
