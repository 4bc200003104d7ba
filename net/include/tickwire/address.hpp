// UDP addresses, and functions that parse and resolve them. Any thread may use these.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tickwire {

inline constexpr std::uint16_t default_port = 7777;

/// An IP address and a port. The default is the IPv4 and IPv6 wildcard, with any free port.
struct Address {
  /// IPv6, or IPv4 in its mapped form ::ffff:a.b.c.d.
  std::array<std::uint8_t, 16> ip{};
  std::uint16_t port = 0;
  /// The interface of a link-local IPv6 address.
  std::uint32_t scope = 0;

  friend auto operator<=>(const Address&, const Address&) = default;
};

/// "192.168.1.20:7777" or "[fd00::1]:7777". The wildcard gives "0.0.0.0:7777".
std::string to_string(const Address& address);

/// A host name or a literal address, with a port. It is valid in form, but not yet resolved.
struct HostAndPort {
  std::string host;
  std::uint16_t port = default_port;
};

/// Parses HOST[:PORT], where HOST is a name, an IPv4 address or [IPv6]. Throws UsageError.
HostAndPort parse_host(std::string_view text);

/// Parses an ADDR[:PORT] to listen on, where ADDR is an IPv4 address, [IPv6] or "localhost". An
/// empty ADDR or "all" means every address. `port` is the default for PORT, and port 0 lets the
/// system choose. Throws UsageError.
Address parse_bind_address(std::string_view text, std::uint16_t port = 0);

/// Every address of the host, best first. A DNS lookup may block for seconds, so do not call this
/// from a thread that is rendering or ticking. Throws Error for an unknown host.
std::vector<Address> resolve(const HostAndPort& host);

/// The addresses at which others can reach a socket bound to `bound`, most useful first. Loopback
/// is listed only if there is no other address.
std::vector<Address> reachable_addresses(const Address& bound);

}  // namespace tickwire
