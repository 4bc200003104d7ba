#pragma once

#include <cstdint>

#include "tickwire/address.hpp"

namespace cli {

/// A listening TCP socket, for a library that will accept its connections and close it.
struct Listener {
  std::intptr_t socket;
  /// With the real port if 0 was asked for.
  tickwire::Address address;
};

/// Throws std::system_error.
Listener open_listener(const tickwire::Address& address);

/// Ends a connection without closing its socket, so that whoever owns that sees it end.
void cut_connection(std::intptr_t socket);

}  // namespace cli
