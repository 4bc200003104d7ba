// poll(), with a deadline that is kept to about a millisecond on every system.
#pragma once

#include <span>

#include "net/platform/native_socket.hpp"

namespace tickwire {

class Poller {
 public:
  /// Returns the socket's entry for `wait`. A socket belongs to the last poller that it was added
  /// to. Throws Error.
  pollfd add(SocketHandle socket);

  /// Returns whether any socket is readable. False at the deadline or on a signal.
  bool wait(std::span<pollfd> entries, Time deadline);

 private:
#ifdef _WIN32
  /// Set by the system when a datagram arrives.
  Handle event_{CreateEventW(nullptr, FALSE, FALSE, nullptr)};
#endif
};

}  // namespace tickwire
