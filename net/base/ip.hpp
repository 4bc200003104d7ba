// IP addresses as Address stores them: 16 bytes, with IPv4 mapped into IPv6.
#pragma once

#include <algorithm>

#include "tickwire/address.hpp"

namespace tickwire {

using Ip = decltype(Address::ip);

constexpr Ip ipv4(std::uint8_t a, std::uint8_t b, std::uint8_t c, std::uint8_t d) {
  return {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, a, b, c, d};
}

/// Where the four bytes of an IPv4 address start.
inline constexpr std::size_t ipv4_offset = 12;
inline constexpr Ip ipv4_loopback = ipv4(127, 0, 0, 1);

constexpr bool is_ipv4(const Ip& ip) {
  return std::equal(ip.begin(), ip.begin() + ipv4_offset, ipv4_loopback.begin());
}

constexpr bool is_loopback(const Ip& ip) {
  return is_ipv4(ip) ? ip[ipv4_offset] == 127
                     : ip == Ip{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
}

/// True for :: (both families) and for 0.0.0.0 (IPv4 only).
constexpr bool is_wildcard(const Ip& ip) {
  return ip == Ip{} || ip == ipv4(0, 0, 0, 0);
}

/// An IPv4 address, or the /64 of an IPv6 address, since one machine can use any address in it.
constexpr Ip address_prefix(Ip ip) {
  if (!is_ipv4(ip)) std::fill(ip.begin() + 8, ip.end(), 0);
  return ip;
}

inline std::string without_port(const Address& address) {
  const std::string text = to_string(address);
  return text.substr(0, text.rfind(':'));
}

}  // namespace tickwire
