// Drops HTTP connections that stay open too long. libmicrohttpd's own timeout restarts with every
// byte, so a client that sends slowly could hold a connection for ever.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>

#include "cli/platform/tcp_listener.hpp"

namespace hosting {

class ConnectionDeadlines {
 public:
  /// The time from connecting until the whole reply is sent. A connection carries one request.
  static constexpr std::chrono::seconds request_deadline{10};
  /// Beyond this count the oldest connection is dropped, so slow clients cannot lock others out.
  static constexpr std::size_t max_open = 224;

  void on_opened(std::intptr_t socket) {
    open_.push_back({socket, Clock::now() + request_deadline});
    if (open_.size() > max_open) drop_oldest();
  }

  void on_closed(std::intptr_t socket) {
    std::erase_if(open_, [socket](const SocketDeadline& entry) { return entry.socket == socket; });
  }

  void drop_overdue() {
    while (!open_.empty() && open_.front().deadline <= Clock::now()) drop_oldest();
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct SocketDeadline {
    std::intptr_t socket;
    Clock::time_point deadline;
  };

  void drop_oldest() {
    cli::shut_down_connection(open_.front().socket);
    open_.pop_front();
  }

  /// Oldest first.
  std::deque<SocketDeadline> open_;
};

}  // namespace hosting
