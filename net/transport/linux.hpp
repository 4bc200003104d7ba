// What the linux_*.cpp files share. A port to another system replaces these files and no others.
#pragma once

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cstring>
#include <ctime>
#include <string>

#include "transport/ip.hpp"
#include "transport/platform.hpp"

namespace tickwire {

union SocketAddress {
  sockaddr_in6 v6;
  sockaddr_in v4;
  sockaddr any;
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

inline Address to_address(const sockaddr& any) {
  SocketAddress address{};
  if (any.sa_family == AF_INET) {
    std::memcpy(&address.v4, &any, sizeof address.v4);
    return {to_ip(address.v4.sin_addr), ntohs(address.v4.sin_port)};
  }
  std::memcpy(&address.v6, &any, sizeof address.v6);
  return {to_ip(address.v6.sin6_addr), ntohs(address.v6.sin6_port), address.v6.sin6_scope_id};
}

inline timespec to_timespec(Duration time) {
  const std::int64_t ns = std::max(time, Duration{}).count();
  return {.tv_sec = ns / std::nano::den, .tv_nsec = ns % std::nano::den};
}

/// False at the deadline or on a signal.
inline bool await_readable(int descriptor, Time deadline) {
  const Time now = std::chrono::steady_clock::now();
  const timespec timeout = to_timespec(std::max(deadline, now) - now);
  pollfd watched{.fd = descriptor, .events = POLLIN};
  return ppoll(&watched, 1, &timeout, nullptr) > 0;
}

std::unique_ptr<Socket> open_udp_socket(const SocketOptions& options);
int descriptor_of(const Socket& udp_socket);

}  // namespace tickwire
