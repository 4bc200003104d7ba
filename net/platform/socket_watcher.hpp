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

  /// Takes a socket of `system_platform()`, whose own `wait` must not be used from then on. Throws
  /// Error.
  void watch(Socket& socket);
  /// Comes before the socket is destroyed, unless `wait` is not called again.
  void forget(Socket& socket);

  /// Returns at the deadline, on a signal, or with sockets that have news. A socket counts as read
  /// only once its `receive` has returned nothing.
  std::vector<Socket*> wait(Time deadline);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tickwire
