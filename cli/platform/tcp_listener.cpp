#include "cli/platform/tcp_listener.hpp"

#include "net/platform/native_socket.hpp"

namespace cli {

Listener open_listener(const tickwire::Address& address) {
  tickwire::NativeSocket socket = tickwire::listen_tcp(address);
  return {static_cast<std::intptr_t>(socket.release()), socket.address()};
}

void cut_connection(std::intptr_t socket) {
  // SHUT_RDWR, which Windows calls SD_BOTH.
  constexpr int both_ways = 2;
  shutdown(static_cast<tickwire::SocketHandle>(socket), both_ways);
}

}  // namespace cli
