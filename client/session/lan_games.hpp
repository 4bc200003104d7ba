// What the menu asks the local network, and how it lists the answers.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tickwire/lan_search.hpp"

namespace client {

/// The default port and the next few, which a host tries when the default is taken.
inline constexpr int lan_port_count = 8;

/// The usual ports, and those of `addresses`, which are as typed. Each is there once.
std::vector<std::uint16_t> ports_to_search(std::span<const std::string> addresses);

/// One line of the list.
struct LanGame {
  std::string address;
  std::string name;
  std::string players;
  std::string ping;
  bool locked = false;
  /// Why it would refuse us, or empty.
  std::string join_problem;
};

LanGame describe(const tickwire::FoundServer& server);

}  // namespace client
