// The game's client on a thread of its own, so that it stays connected however the window fares.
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
#include "tickwire/client.hpp"
#include "world/shared/game.hpp"
#include "world/shared/roster.hpp"

namespace client {

using GameClient = tickwire::Client<cubes::Cubes>;

/// Where to join, and as whom.
struct JoinOptions {
  tickwire::HostAndPort server;
  std::string name;
  std::string password;
  /// Empty for a guest.
  std::optional<tickwire::SecretKey> key;
  /// Simulated, in each direction.
  tickwire::Link link;
};

struct ConnectionResult {
  /// For the user. Empty if they chose to leave.
  std::string reason;
  /// Another try, with the right password, could get in.
  bool wants_password = false;
};

class Connection {
 public:
  /// All that both threads touch.
  struct Shared {
    /// Gives the client the latched keys, and takes what it has heard. There must be a client.
    void update();

    /// Empty until the server's name has been looked up.
    std::optional<GameClient> client;
    std::array<InputLatch, tickwire::max_seats> latches;
    cubes::Roster roster;
    bool roster_changed = false;
    /// Not yet taken by the window. No more than its chat box holds.
    std::deque<cubes::Line> lines;
  };

  /// Never blocks.
  explicit Connection(JoinOptions join_options);
  /// Tells the server, which takes a second at most.
  ~Connection();

  /// Calls `work` with the other thread held off, so keep it short.
  template <typename Work>
  auto with(const Work& work) {
    const std::scoped_lock lock{mutex_};
    return work(shared_);
  }

  /// Brings the client up to this moment, so that a frame never shows a tick that is overdue.
  void poll();
  void leave();

  /// Set once it is over.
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
