// The game's client on a thread of its own, so that it stays connected however the window fares.
#pragma once

#include <array>
#include <deque>
#include <future>
#include <mutex>
#include <optional>
#include <thread>

#include "client/session/input_latch.hpp"
#include "cubes/game.hpp"
#include "cubes/roster.hpp"
#include "tickwire/client.hpp"

namespace client {

using GameClient = tickwire::Client<cubes::Cubes>;

class Connection {
 public:
  /// All that both threads touch.
  struct Shared {
    /// Empty until the server's name has been looked up.
    std::optional<GameClient> client;
    std::array<InputLatch, tickwire::max_seats> latches;
    cubes::Roster roster;
    bool roster_changed = false;
    /// Not yet taken by the window. No more than its chat box holds.
    std::deque<cubes::Line> lines;
  };

  /// Never blocks.
  Connection(const tickwire::HostAndPort& server, std::string name, tickwire::TwoWayLink link);
  /// Tells the server, which takes a second at most.
  ~Connection();

  /// Calls `work` with the other thread held off, so keep it short.
  template <typename Work>
  auto with(const Work& work) {
    const std::scoped_lock lock{mutex_};
    return work(shared_);
  }

  /// Brings the client up to this moment, so that a frame never shows a tick that is overdue.
  void catch_up();
  void leave();

  /// Set once it is over: the reason for the user, which is empty if they chose to leave.
  std::optional<std::string> outcome();

 private:
  void run();
  void advance();

  std::future<std::vector<tickwire::Address>> addresses_;
  std::string name_;
  tickwire::TwoWayLink link_;

  std::mutex mutex_;
  Shared shared_;
  std::optional<std::string> outcome_;
  std::thread thread_;
};

}  // namespace client
