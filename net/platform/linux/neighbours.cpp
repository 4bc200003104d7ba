// Reads Linux's ARP table.
#include <net/if_arp.h>

#include <fstream>
#include <sstream>
#include <string>

#include "net/platform/address.hpp"
#include "net/platform/interfaces.hpp"

namespace tickwire {

std::vector<Address> list_neighbours() {
  std::vector<Address> neighbours;
  std::ifstream table{"/proc/net/arp"};
  for (std::string line; std::getline(table, line);) {
    std::string ip;
    unsigned hardware_type = 0;
    unsigned flags = 0;
    std::istringstream{line} >> ip >> std::hex >> hardware_type >> flags;

    // An entry that is not complete belongs to an address that has not answered.
    const std::optional<Address> address = parse_ip(ip);
    if (address && (flags & ATF_COM) != 0) neighbours.push_back(*address);
  }
  return neighbours;
}

}  // namespace tickwire
