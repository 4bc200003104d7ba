// The Windows part of ../interfaces.hpp.
#include "net/platform/interfaces.hpp"

// clang-format off
#include "net/platform/socket_address.hpp"
#include <iphlpapi.h>
// clang-format on

#include <string_view>

namespace tickwire {
namespace {

// Returns one buffer that holds the linked list of adapters and all that it points to.
std::vector<IP_ADAPTER_ADDRESSES> list_adapters() {
  constexpr ULONG flags = GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST |
                          GAA_FLAG_SKIP_DNS_SERVER | GAA_FLAG_INCLUDE_GATEWAYS;
  std::vector<IP_ADAPTER_ADDRESSES> block;
  ULONG bytes = 16 << 10;
  ULONG result = ERROR_BUFFER_OVERFLOW;
  while (result == ERROR_BUFFER_OVERFLOW) {
    block.resize(bytes / sizeof block[0] + 1);
    result = GetAdaptersAddresses(AF_UNSPEC, flags, nullptr, block.data(), &bytes);
  }
  if (result != ERROR_SUCCESS) block.clear();
  return block;
}

// Recognises the adapters of Hyper-V, WSL, VirtualBox and VMware. An adapter with a gateway is
// bridged to the real network, so it is not local.
bool is_local_bridge(const IP_ADAPTER_ADDRESSES& adapter) {
  const std::wstring_view driver = adapter.Description;
  return adapter.FirstGatewayAddress == nullptr && driver.find(L"Virtual") != driver.npos;
}

}  // namespace

std::vector<InterfaceAddress> list_interface_addresses() {
  const std::vector<IP_ADAPTER_ADDRESSES> block = list_adapters();
  if (block.empty()) return {};

  std::vector<InterfaceAddress> all;
  for (const auto* adapter = block.data(); adapter != nullptr; adapter = adapter->Next) {
    const IFTYPE type = adapter->IfType;
    if (adapter->OperStatus != IfOperStatusUp || type == IF_TYPE_SOFTWARE_LOOPBACK) continue;
    const bool tunnel =
        type == IF_TYPE_TUNNEL || type == IF_TYPE_PPP || type == IF_TYPE_PROP_VIRTUAL;

    for (const auto* entry = adapter->FirstUnicastAddress; entry != nullptr; entry = entry->Next) {
      if (entry->DadState != IpDadStatePreferred) continue;
      const Address address = to_address(*entry->Address.lpSockaddr);
      const bool ipv4 = is_ipv4(address.ip);
      all.push_back({.address = address,
                     .interface_index = ipv4 ? adapter->IfIndex : adapter->Ipv6IfIndex,
                     .prefix_bits = ipv4 ? entry->OnLinkPrefixLength : 0,
                     .can_broadcast = ipv4 ? !tunnel : !adapter->NoMulticast,
                     .tunnel = tunnel,
                     .local_bridge = is_local_bridge(*adapter)});
    }
  }
  return all;
}

// Windows' firewall admits the replies to a broadcast, so a LAN search does not need these.
std::vector<Address> list_neighbours() {
  return {};
}

}  // namespace tickwire
