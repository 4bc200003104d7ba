// poll(), with a deadline that is kept to about a millisecond on every system.
#pragma once

#include <span>

#include "net/platform/native_socket.hpp"

namespace tickwire {

class Poller {
 public:
  /// Gives the socket's entry for `wait`. A socket belongs to the poller that enrolled it last.
  /// Throws Error.
  pollfd add(SocketHandle socket);

  /// Whether any is readable. False at the deadline or on a signal.
  bool wait(std::span<pollfd> entries, Time deadline);

 private:
#ifdef _WIN32
  /// Set by the system when a datagram arrives.
  Handle event_{CreateEventW(nullptr, FALSE, FALSE, nullptr)};
#endif
};

}  // namespace tickwire
