#include "client/session/lan_games.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <optional>

#include "world/shared/modes.hpp"
#include "world/shared/text.hpp"

namespace client {
namespace {

constexpr std::size_t max_name_bytes = 128;

std::optional<std::uint16_t> port_of(const std::string& address) {
  try {
    return tickwire::parse_host(address).port;
  } catch (const tickwire::UsageError&) {
    return std::nullopt;
  }
}

std::string join_problem_of(const tickwire::FoundServer& server) {
  if (!server.compatible) return "another version";
  return server.players >= server.max_players ? "full" : "";
}

}  // namespace

std::vector<std::uint16_t> ports_to_search(std::span<const std::string> addresses) {
  std::vector<std::uint16_t> ports(lan_port_count);
  std::iota(ports.begin(), ports.end(), tickwire::default_port);
  for (const std::string& address : addresses) {
    const auto port = port_of(address);
    if (port && std::ranges::count(ports, *port) == 0) ports.push_back(*port);
  }
  return ports;
}

std::string mode_label(std::string_view name) {
  const std::optional<cubes::Mode> mode = cubes::find_mode(name);
  if (mode == cubes::Mode::coop) return "Co-op";

  std::string label{name};
  if (mode) label[0] += 'A' - 'a';
  return label;
}

LanGame describe(const tickwire::FoundServer& server) {
  const std::string name = cubes::clean_text(server.name, max_name_bytes);
  const auto ping = std::chrono::ceil<std::chrono::milliseconds>(server.ping);
  return {.address = tickwire::to_string(server.address),
          .name = name.empty() ? "A game with no name" : name,
          .mode = mode_label(cubes::clean_text(server.description)),
          .players = fmt::format("{}/{}", server.players, server.max_players),
          .ping = fmt::format("{} ms", ping.count()),
          .locked = server.locked,
          .join_problem = join_problem_of(server)};
}

}  // namespace client
