// The TCP socket calls that the HTTP server needs.
#pragma once

#include <cstdint>

#include "tickwire/address.hpp"

namespace cli {

/// A listening TCP socket. The library that receives it accepts connections on it and closes it.
struct TcpListener {
  std::intptr_t socket;
  /// The bound address, with the actual port if port 0 was requested.
  tickwire::Address address;
};

/// Throws std::system_error.
TcpListener open_tcp_listener(const tickwire::Address& address);

/// Shuts a connection down without closing its socket, so that the socket's owner sees the end of
/// the stream and closes it.
void shut_down_connection(std::intptr_t socket);

}  // namespace cli
