// Looks through a datagram before ENet does.
//
// ENet ignores an oversized packet without a word, which leaves its sender's channel stuck, and it
// trusts a fragment's account of itself. Only what a well-behaved peer sends gets past here.
#pragma once

#include <cstdint>
#include <optional>

#include "net/platform/platform.hpp"

namespace tickwire {

/// What fits any IPv6 or VPN path.
inline constexpr std::size_t max_datagram_bytes = 1232;
/// What ENet sends in one piece. It would send a larger unreliable packet reliably.
inline constexpr std::size_t max_unreliable_bytes = max_datagram_bytes - 28;
inline constexpr std::size_t max_reliable_bytes = 10'000;

struct DatagramInfo {
  /// The receiver's peer slot, unless the datagram asks for a new connection.
  std::optional<std::size_t> slot;
  std::uint8_t session = 0;
  std::optional<std::uint32_t> connect_id;
  /// A measure of the work that it makes. Acknowledgements do not count.
  int packets = 0;
  /// Why no well-behaved peer would have sent it.
  const char* fault = nullptr;
};

DatagramInfo validate_datagram(Bytes datagram);

/// Makes a screened datagram name another slot.
void rewrite_slot(std::span<std::byte> datagram, std::size_t slot);

/// Lowers the MTU that a screened request to connect asks for, so that both ends keep to ours.
void limit_requested_mtu(std::span<std::byte> datagram);

}  // namespace tickwire
