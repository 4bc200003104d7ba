// Runs `play` bots inside another program, such as a window that hosts a game.
#pragma once

#include <atomic>
#include <future>

#include "tickwire/client_types.hpp"

namespace bots {

/// The bots have a thread of their own, and play whichever mode the server is in. They are guests,
/// so a server does not save them, and they do not chat.
class LocalBots {
 public:
  /// Never blocks. `client` needs the server's address, and its password if it has one.
  LocalBots(const tickwire::ClientOptions& client, int count);
  /// Disconnects the bots, which takes at most a second.
  ~LocalBots() { stop(); }

  /// Starts to disconnect the bots, and returns at once.
  void stop() { stopping_ = true; }

 private:
  std::atomic<bool> stopping_ = false;
  /// Declared last, because its destructor waits for the thread.
  std::future<void> run_;
};

}  // namespace bots
