// The queue of outgoing chat lines, which are sent in the order in which they were added.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "world/rules/chat/slow_listeners.hpp"
#include "world/rules/players/profiles.hpp"

namespace cubes {

class ChatQueue {
 public:
  /// The clients in `excluded`, which must be sorted, do not get the line. Spectators and the
  /// replay get these lines, and no others.
  void broadcast(Line line, std::vector<ClientId> excluded = {});
  void send_to(std::vector<ClientId> listeners, Line line,
               const std::vector<ClientId>& excluded = {});

  void banner(std::string text) {
    broadcast({.channel = ChatChannel::banner, .text = std::move(text)});
  }
  void notice(ClientId client, std::string text) {
    send_to({client}, {.channel = ChatChannel::notice, .text = std::move(text)});
  }

  /// Whether the queue is so long that new lines from players should be refused.
  [[nodiscard]] bool busy() const {
    return queue_.size() >= busy_lines || queued_listeners_ >= busy_listeners;
  }

  /// Sends one tick's share of the queue. Consecutive broadcast lines are serialized as one
  /// message.
  void flush(World& world, Profiles& profiles);

  /// Limits lines with more than one listener. This many maximum-length lines fit in one message.
  static constexpr std::size_t max_shared_lines_per_tick = 24;
  /// Enough for each player of a full server to speak at once.
  static constexpr std::size_t busy_lines = 4096;
  /// Bounds the work of finding listeners when a whole crowd uses /say.
  static constexpr std::size_t busy_listeners = 65536;

 private:
  struct QueuedLine {
    Line line;
    /// Empty for a broadcast.
    std::vector<ClientId> listeners;
    /// Only for a broadcast.
    std::vector<ClientId> excluded;
  };

  void send(World& world, Profiles& profiles, std::vector<ClientId> listeners,
            const Message& message);

  SlowListeners slow_listeners_;
  std::deque<QueuedLine> queue_;
  std::size_t queued_listeners_ = 0;
};

}  // namespace cubes
