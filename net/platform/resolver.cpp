// Converts between addresses and text, with the system's resolver.
#include <fmt/format.h>

#include <algorithm>

#include "net/base/user_text.hpp"
#include "net/platform/address.hpp"
#include "net/platform/native_socket.hpp"

namespace tickwire {
namespace {

struct Lookup {
  int error = 0;
  std::vector<Address> addresses;
};

Lookup look_up(const std::string& host, int flags) {
  start_sockets();
  const addrinfo hints{.ai_flags = flags, .ai_socktype = SOCK_DGRAM};
  addrinfo* first = nullptr;
  Lookup lookup{.error = find_addresses(host, hints, &first)};
  if (lookup.error != 0) return lookup;

  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner{first, freeaddrinfo};
  for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next) {
    const Address address = to_address(*entry->ai_addr);
    if (std::ranges::count(lookup.addresses, address) == 0) lookup.addresses.push_back(address);
  }
  return lookup;
}

}  // namespace

std::optional<Address> parse_ip(const std::string& literal) {
  if (literal.find('\0') != std::string::npos) return std::nullopt;

  // Unlike the resolver, inet_pton refuses "10.1" and octal. Only the resolver reads "%eth0".
  if (in_addr v4{}; inet_pton(AF_INET, literal.c_str(), &v4) == 1) return Address{to_ip(v4)};
  if (literal.find(':') == std::string::npos) return std::nullopt;

  const Lookup lookup = look_up(literal, AI_NUMERICHOST);
  if (lookup.addresses.empty()) return std::nullopt;
  return lookup.addresses.front();
}

std::string format_ip(const Ip& ip) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return is_ipv4(ip) ? inet_ntop(AF_INET, &ip[ipv4_offset], text.data(), text.size())
                     : inet_ntop(AF_INET6, ip.data(), text.data(), text.size());
}

std::vector<Address> resolve(const HostAndPort& host) {
  Lookup lookup = look_up(host.host, 0);
  if (lookup.addresses.empty()) {
    throw Error{
        fmt::format("unknown host {} ({}); check the spelling, or use its IP address",
                    is_host_name(host.host) ? "'" + host.host + "'" : quote_user_text(host.host),
                    describe_lookup_error(lookup.error))};
  }

  for (Address& address : lookup.addresses) {
    // Connecting to the wildcard address means this machine, which answers from loopback.
    if (is_wildcard(address.ip)) address.ip = ipv4_loopback;
    address.port = host.port;
  }
  // IPv4 goes first: a server or firewall that accepts only one family nearly always accepts IPv4.
  std::ranges::stable_partition(lookup.addresses, is_ipv4, &Address::ip);
  return lookup.addresses;
}

}  // namespace tickwire
