#pragma once

#include <cstdint>

#include "tickwire/address.hpp"

namespace cli {

/// A listening TCP socket, for a library that will accept its connections and close it.
struct TcpListener {
  std::intptr_t socket;
  /// With the real port if 0 was asked for.
  tickwire::Address address;
};

/// Throws std::system_error.
TcpListener open_tcp_listener(const tickwire::Address& address);

/// Ends a connection without closing its socket, so that whoever owns that sees it end.
void shut_down_connection(std::intptr_t socket);

}  // namespace cli
