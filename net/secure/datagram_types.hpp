// The first byte of each datagram of protocol 2. docs/protocol.md gives their layouts.
#pragma once

#include <cstdint>
#include <optional>

#include "net/platform/platform.hpp"

namespace tickwire::secure {

/// Each has the bit 0x40, which is ENet's flag for compression. Protocol 1 never sets that flag.
enum class Type : std::uint8_t {
  initiation = 0x41,
  cookie,
  response,
  data,
  path_challenge,
  path_response,
  blob,
};

/// Empty for a datagram of protocol 1 or of discovery.
inline std::optional<Type> type_of(Bytes datagram) {
  if (datagram.empty()) return std::nullopt;
  const auto type = static_cast<Type>(datagram.front());
  return type >= Type::initiation && type <= Type::blob ? std::optional{type} : std::nullopt;
}

inline std::uint32_t read_little_endian(Bytes bytes) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    value |= std::to_integer<std::uint32_t>(bytes[i]) << (8 * i);
  }
  return value;
}

inline void write_little_endian(std::uint32_t value, std::span<std::byte> out) {
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = static_cast<std::byte>(value >> (8 * i));
}

}  // namespace tickwire::secure
