#include "sim_tests/link/options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/command_line.hpp"
#include "cli/link_help.hpp"
#include "net/base/ip.hpp"
#include "net/lab/scenario/events.hpp"
#include "sim_tests/link/console.hpp"

namespace proxy {
namespace {

using namespace tickwire;

constexpr std::uint16_t default_listen_port = default_port + 1;

bool is_own_address(const Address& server, const Address& listen) {
  if (server.port != listen.port) return false;
  const std::vector<Address> own = reachable_addresses(listen);
  return std::ranges::count(own, server) > 0 || (is_wildcard(listen.ip) && is_loopback(server.ip));
}

void use_scenario(const std::string& file, ProxyOptions& options) {
  using Kind = Scenario::Event::Kind;
  Scenario& scenario = options.scenario = read_scenario(file);
  scenario.groups.resize(1);

  std::erase_if(scenario.events, [&](const Scenario::Event& event) {
    return !event.group.empty() && event.group != scenario.groups.front().name;
  });
  options.ignored_events = std::erase_if(scenario.events, [](const Scenario::Event& event) {
    return event.kind != Kind::link && event.kind != Kind::blackout && event.kind != Kind::hold;
  });
  options.plays_file = true;
}

}  // namespace

std::optional<ProxyOptions> read_options(int argc, char** argv) {
  ProxyOptions options;
  std::string listen = fmt::format("127.0.0.1:{}", default_listen_port);
  std::string to = fmt::format("127.0.0.1:{}", default_port);
  std::string scenario;
  std::string both;
  std::string up;
  std::string down;
  std::string up_trace;
  std::string down_trace;

  cli::CommandLine line{
      "tickwire-link",
      "A proxy that simulates a bad network between any UDP server and its clients."};
  line.text("--listen", "ADDR:PORT", listen, "Where clients connect; port 0 picks a free port");
  line.text("--to", "HOST[:PORT]", to, "The server to forward to");
  line.text("--scenario", "FILE", scenario,
            "Play the first group's link and link events, from the first datagram");
  line.text("--link", "LINK", both, "Each client's link, in both directions; perfect if left out");
  line.text("--up", "LINK", up, "The link to the server; overrides --link");
  line.text("--down", "LINK", down, "The link to the clients; overrides --link");
  line.text("--up-trace", "FILE", up_trace, "A Mahimahi trace for traffic to the server");
  line.text("--down-trace", "FILE", down_trace, "A Mahimahi trace for traffic to the clients");
  line.seed("--seed", options.seed, "Random seed for loss and jitter");
  line.integer("--max-clients", options.max_clients, 1, 20'000, "Ignore clients beyond this many");
  line.integer("--idle-seconds", options.idle_seconds, 1, 86'400,
               "Forget a client after this long with no traffic");
  line.flag("--quiet", options.quiet, "Do not print the rates, loss and queue each second");
  line.footer(cli::link_help() + '\n' + std::string{console_help} + '\n' +
              "\nExample: tickwire-link --link bad & tickwire-client --connect 127.0.0.1:7778");
  if (!line.parse(argc, argv)) return std::nullopt;

  if (line.given("--scenario")) use_scenario(scenario, options);
  if (!line.given("--seed")) options.seed = options.scenario.seed;

  Scenario::Event overrides;
  if (line.given("--link")) overrides.up = overrides.down = parse_link(both);
  if (line.given("--up")) overrides.up = parse_link(up);
  if (line.given("--down")) overrides.down = parse_link(down);
  TwoWayLink& link = options.scenario.groups.front().link;
  link = lab::with_link_change(link, overrides);
  if (line.given("--up-trace")) link.up.trace = read_trace(up_trace);
  if (line.given("--down-trace")) link.down.trace = read_trace(down_trace);

  options.listen = parse_bind_address(listen, default_listen_port);
  options.server = resolve(parse_host(to)).front();
  if (is_own_address(options.server, options.listen)) {
    throw UsageError{fmt::format("--to {} is the proxy itself; give --listen another port",
                                 to_string(options.server))};
  }
  return options;
}

}  // namespace proxy
