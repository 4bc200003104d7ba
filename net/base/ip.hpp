// IP addresses in the one form that Address holds.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "tickwire/address.hpp"
#include "tickwire/types.hpp"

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

/// Of both families, or of IPv4 alone.
constexpr bool is_wildcard(const Ip& ip) {
  return ip == Ip{} || ip == ipv4(0, 0, 0, 0);
}

/// Its own type, so that a program whose option is not --port can give other advice.
class PortInUse : public Error {
 public:
  explicit PortInUse(std::uint16_t port);
};

bool is_host_name(std::string_view text);
std::optional<Address> parse_ip(const std::string& literal);
std::string format_ip(const Ip& ip);

}  // namespace tickwire
