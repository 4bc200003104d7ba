// The sizes of datagrams and packets, which depend on a connection's protocol.
#pragma once

#include <cstddef>

#include "net/secure/channel.hpp"

namespace tickwire {

/// The values are the protocol's version numbers.
enum class Protocol : std::uint8_t { plain = 1, encrypted = 2 };

/// Fits any IPv6 or VPN path.
inline constexpr std::size_t max_datagram_bytes = 1232;
inline constexpr std::size_t max_reliable_bytes = 10'000;

constexpr std::size_t enet_mtu(Protocol protocol) {
  return max_datagram_bytes - (protocol == Protocol::encrypted ? secure::overhead_bytes : 0);
}

/// The largest packet that ENet does not fragment. It would send a larger unreliable one reliably.
constexpr std::size_t max_unreliable_bytes(Protocol protocol) {
  return enet_mtu(protocol) - 28;
}

/// How much may be buffered behind a lost packet. By default ENet allows 32 MB per peer, in any
/// number of packets.
struct ReorderLimit {
  std::size_t packets;
  std::size_t bytes;
};
inline constexpr ReorderLimit client_reorder_limit{1024, 128 << 10};
/// The buffer is scanned after each datagram, and a peer without a session needs only its hello.
inline constexpr ReorderLimit pending_reorder_limit{16, 2 * max_reliable_bytes};
inline constexpr ReorderLimit server_reorder_limit{20'000, 1 << 20};

}  // namespace tickwire
