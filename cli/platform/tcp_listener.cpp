#include "cli/platform/tcp_listener.hpp"

#include "net/platform/native_socket.hpp"

namespace cli {

TcpListener open_tcp_listener(const tickwire::Address& address) {
  tickwire::NativeSocket socket = tickwire::listen_tcp(address);
  return {static_cast<std::intptr_t>(socket.release()), socket.address()};
}

void shut_down_connection(std::intptr_t socket) {
  // SHUT_RDWR, which Windows calls SD_BOTH.
  constexpr int both_directions = 2;
  shutdown(static_cast<tickwire::SocketHandle>(socket), both_directions);
}

}  // namespace cli
