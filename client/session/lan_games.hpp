// LAN discovery for the menu: which ports to query, and how to display each reply.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tickwire/lan_search.hpp"

namespace client {

/// How many ports are searched, starting at the default. A host whose default port is in use is
/// likely to pick one of the next few.
inline constexpr int lan_port_count = 8;

/// The default range of ports, plus the ports of the user's typed `addresses`, without duplicates.
std::vector<std::uint16_t> ports_to_search(std::span<const std::string> addresses);

/// One row of the menu's list of LAN games.
struct LanGame {
  std::string address;
  std::string name;
  /// Empty if the server does not say, as in the first release.
  std::string mode;
  std::string players;
  std::string ping;
  bool locked = false;
  /// Why the server would refuse this client, or empty.
  std::string join_problem;
};

/// A mode's name as the menu shows it. Any other text is returned as it is.
std::string mode_label(std::string_view name);

LanGame describe(const tickwire::FoundServer& server);

}  // namespace client
