// Windows' socket headers, in the order that they need. They define macros such as `near` and
// `interface`, so a file that includes this one is kept out of unity builds.
#pragma once

// clang-format off
#include "net/platform/windows/handle.hpp"
#include <ws2tcpip.h>
#include <mswsock.h>
// clang-format on

namespace tickwire {

using SocketHandle = SOCKET;

inline constexpr int receive_ipv6_pktinfo = IPV6_PKTINFO;

/// The command that lists this machine's addresses.
inline constexpr const char* address_command = "ipconfig";

}  // namespace tickwire
