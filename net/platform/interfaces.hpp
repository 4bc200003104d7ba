// This machine's network interfaces.
#pragma once

#include <vector>

#include "net/base/ip.hpp"

namespace tickwire {

/// One address of an interface that is running and is not loopback.
struct InterfaceAddress {
  Address address;
  std::uint32_t interface_index = 0;
  /// The length of an IPv4 address's network part, from 0 to 32.
  int prefix_bits = 0;
  /// Whether one datagram can reach every neighbour: by broadcast for IPv4, by multicast for IPv6.
  bool can_broadcast = false;
  bool tunnel = false;
  /// A network for this machine's own containers or virtual machines.
  bool local_bridge = false;
};

/// posix/ and windows/ implement this.
std::vector<InterfaceAddress> list_interface_addresses();

/// The IPv4 addresses in the system's ARP table, with no port. It lists the machines on the local
/// networks that have lately exchanged packets with this one. Empty except on Linux.
std::vector<Address> list_neighbours();

/// Implements `Platform::broadcast_addresses`.
std::vector<Address> list_broadcast_addresses();

}  // namespace tickwire
