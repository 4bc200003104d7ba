#include "net/platform/interfaces.hpp"

#include <algorithm>
#include <utility>

namespace tickwire {
namespace {

// A datagram to 255.255.255.255 would go out on only one interface, or none without a default
// route.
Address broadcast_address(const InterfaceAddress& local) {
  constexpr Ip all_ipv6_nodes{0xff, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
  if (!is_ipv4(local.address.ip)) return {.ip = all_ipv6_nodes, .scope = local.interface_index};

  Address address{local.address.ip};
  for (int bit = local.prefix_bits; bit < 32; ++bit) {
    address.ip[ipv4_offset + bit / 8] |= 0x80 >> bit % 8;
  }
  return address;
}

// A lower rank is more likely to be reachable by another player on the same network.
int preference_rank(const InterfaceAddress& local) {
  return (local.local_bridge ? 4 : 0) + (is_ipv4(local.address.ip) ? 0 : 2) +
         (local.tunnel ? 1 : 0);
}

}  // namespace

std::vector<Address> list_broadcast_addresses() {
  std::vector<Address> all{{ipv4_loopback}};
  for (const InterfaceAddress& local : list_interface_addresses()) {
    const Address address = broadcast_address(local);
    if (local.can_broadcast && std::ranges::count(all, address) == 0) all.push_back(address);
  }
  return all;
}

std::vector<Address> reachable_addresses(const Address& bound) {
  if (!is_wildcard(bound.ip)) return {bound};

  std::vector<std::pair<int, Address>> ranked;
  for (const InterfaceAddress& local : list_interface_addresses()) {
    if (is_ipv4(bound.ip) && !is_ipv4(local.address.ip)) continue;
    // A link-local address works only with an interface name of the machine that connects to it.
    if (local.address.scope != 0) continue;
    ranked.emplace_back(preference_rank(local), Address{local.address.ip, bound.port});
  }
  std::ranges::sort(ranked);

  std::vector<Address> addresses;
  addresses.reserve(ranked.size());
  for (const auto& entry : ranked) addresses.push_back(entry.second);
  if (addresses.empty()) addresses.push_back({ipv4_loopback, bound.port});
  return addresses;
}

}  // namespace tickwire
