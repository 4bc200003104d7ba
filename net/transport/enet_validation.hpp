// Validates a datagram before ENet parses it.
//
// ENet silently ignores an oversized packet, which blocks the sender's channel, and it trusts the
// sizes and offsets in a fragment. Only what a well-behaved peer would send passes these checks.
#pragma once

#include <cstdint>
#include <optional>

#include "net/transport/limits.hpp"

namespace tickwire {

struct DatagramInfo {
  /// The receiver's peer slot, unless the datagram asks for a new connection.
  std::optional<std::size_t> slot;
  std::uint8_t session = 0;
  std::optional<std::uint32_t> connect_id;
  /// The number of ENet commands other than acknowledgements, for the rate limit.
  int packets = 0;
  /// Why the datagram is invalid, or null if it is valid.
  const char* fault = nullptr;
};

DatagramInfo validate_datagram(Bytes datagram, Protocol protocol);

/// Changes the peer slot in a validated datagram's header.
void rewrite_slot(std::span<std::byte> datagram, std::size_t slot);

/// Lowers the MTU in a validated connection request to ours, so that both ends use the same.
void limit_requested_mtu(std::span<std::byte> datagram, Protocol protocol);

}  // namespace tickwire
