// Includes the system's socket headers, and converts between Address and sockaddr.
#pragma once

#ifdef _WIN32
#include "net/platform/windows/headers.hpp"
#else
#include "net/platform/posix/headers.hpp"
#endif

#include <cstring>

#include "net/base/ip.hpp"

namespace tickwire {

union SocketAddress {
  sockaddr_in6 v6;
  sockaddr_in v4;
  sockaddr any;

  /// macOS refuses any other length.
  [[nodiscard]] socklen_t size() const { return any.sa_family == AF_INET ? sizeof v4 : sizeof v6; }
};

inline Ip to_ip(const in_addr& address) {
  Ip ip = ipv4(0, 0, 0, 0);
  std::memcpy(&ip[ipv4_offset], &address, sizeof address);
  return ip;
}

inline Ip to_ip(const in6_addr& address) {
  Ip ip;
  std::memcpy(ip.data(), &address, sizeof address);
  return ip;
}

inline in_addr to_in_addr(const Ip& ip) {
  in_addr address{};
  std::memcpy(&address, &ip[ipv4_offset], sizeof address);
  return address;
}

inline in6_addr to_in6_addr(const Ip& ip) {
  in6_addr address{};
  std::memcpy(&address, ip.data(), sizeof address);
  return address;
}

inline Address to_address(const sockaddr& any) {
  SocketAddress address{};
  if (any.sa_family == AF_INET) {
    std::memcpy(&address.v4, &any, sizeof address.v4);
    return {to_ip(address.v4.sin_addr), ntohs(address.v4.sin_port)};
  }
  std::memcpy(&address.v6, &any, sizeof address.v6);
  return {to_ip(address.v6.sin6_addr), ntohs(address.v6.sin6_port), address.v6.sin6_scope_id};
}

/// An IPv6 address keeps its family on an IPv4 socket, so that the system refuses it.
inline SocketAddress to_system(const Address& address, int family) {
  SocketAddress out{};
  if (family == AF_INET && (is_ipv4(address.ip) || address.ip == Ip{})) {
    out.v4 = {
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = to_in_addr(address.ip)};
  } else {
    out.v6 = {.sin6_family = AF_INET6,
              .sin6_port = htons(address.port),
              .sin6_addr = to_in6_addr(address.ip)};
    out.v6.sin6_scope_id = address.scope;
  }
  return out;
}

}  // namespace tickwire
