// Waits on many real sockets at once, at a cost that does not grow with their number.
#pragma once

#include <vector>

#include "transport/platform.hpp"

namespace tickwire {

class SocketWatcher {
 public:
  SocketWatcher();
  SocketWatcher(const SocketWatcher&) = delete;
  SocketWatcher& operator=(const SocketWatcher&) = delete;
  ~SocketWatcher();

  /// Takes a socket of `system_platform()`, and watches it until it is destroyed. Throws Error.
  void watch(Socket& socket);

  /// Returns at the deadline, on a signal, or with sockets that have news. A socket counts as read
  /// only once its `receive` has returned nothing.
  std::vector<Socket*> wait(Time deadline);

 private:
  int handle_;
};

}  // namespace tickwire
