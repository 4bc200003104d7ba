// The POSIX part of ../interfaces.hpp.
#include "net/platform/interfaces.hpp"

#include <ifaddrs.h>
#include <net/if.h>

#include <bit>
#include <memory>
#include <string_view>

#include "net/platform/socket_address.hpp"

namespace tickwire {
namespace {

// macOS leaves a mask's family unset.
int count_prefix_bits(const sockaddr& ipv4_mask) {
  sockaddr_in mask{};
  std::memcpy(&mask, &ipv4_mask, sizeof mask);
  return std::popcount(mask.sin_addr.s_addr);
}

// Recognises the bridges of Docker and libvirt on Linux, and of virtual machines on macOS.
bool is_local_bridge(std::string_view name) {
  return name.starts_with("docker") || name.starts_with("br-") || name.starts_with("virbr") ||
         name.starts_with("bridge1");
}

}  // namespace

std::vector<InterfaceAddress> list_interface_addresses() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner{first, freeifaddrs};

  std::vector<InterfaceAddress> all;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    const auto has = [entry](unsigned flag) { return (entry->ifa_flags & flag) != 0; };
    const int family = entry->ifa_addr != nullptr ? entry->ifa_addr->sa_family : AF_UNSPEC;
    if ((family != AF_INET && family != AF_INET6) || !has(IFF_RUNNING) || has(IFF_LOOPBACK)) {
      continue;
    }

    all.push_back({.address = to_address(*entry->ifa_addr),
                   .interface_index = if_nametoindex(entry->ifa_name),
                   .prefix_bits = family == AF_INET ? count_prefix_bits(*entry->ifa_netmask) : 0,
                   .can_broadcast = has(family == AF_INET ? IFF_BROADCAST : IFF_MULTICAST),
                   .tunnel = has(IFF_POINTOPOINT),
                   .local_bridge = is_local_bridge(entry->ifa_name)});
  }
  return all;
}

}  // namespace tickwire
