// Waits on many real sockets at once. On Linux the cost does not grow with their number.
#pragma once

#include <memory>
#include <vector>

#include "net/platform/platform.hpp"

namespace tickwire {

class SocketWatcher {
 public:
  SocketWatcher();
  ~SocketWatcher();

  /// The socket must come from `system_platform()`. Do not call its own `wait` afterwards. Throws
  /// Error.
  void watch(Socket& socket);
  /// Call this before destroying the socket, unless `wait` will not be called again.
  void unwatch(Socket& socket);

  /// Returns the readable sockets, or none at the deadline or on a signal. The caller must call
  /// `receive` on each until it returns nothing.
  std::vector<Socket*> wait(Time deadline);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tickwire
