// Ends the HTTP connections that have lasted too long. libmicrohttpd's own timeout starts again
// with every byte, so a client that trickles could keep its place for ever.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>

#include "cli/platform/tcp_listener.hpp"

namespace hosting {

class ConnectionDeadlines {
 public:
  /// From connecting until the whole reply is taken. A connection carries one request.
  static constexpr std::chrono::seconds longest{10};
  /// One more ends the oldest, so that slow clients cannot keep a quick one out.
  static constexpr std::size_t most_open = 224;

  void opened(std::intptr_t socket) {
    open_.push_back({socket, Clock::now() + longest});
    if (open_.size() > most_open) cut_oldest();
  }

  void closed(std::intptr_t socket) {
    std::erase_if(open_, [socket](const Connection& one) { return one.socket == socket; });
  }

  void cut_overdue() {
    while (!open_.empty() && open_.front().deadline <= Clock::now()) cut_oldest();
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Connection {
    std::intptr_t socket;
    Clock::time_point deadline;
  };

  void cut_oldest() {
    cli::cut_connection(open_.front().socket);
    open_.pop_front();
  }

  /// Oldest first.
  std::deque<Connection> open_;
};

}  // namespace hosting
