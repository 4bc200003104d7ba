// tickwire-link: a UDP proxy that adds delay, loss and rate limits.
#include <fmt/format.h>

#include <iostream>

#include "cli/program.hpp"
#include "sim_tests/link/options.hpp"
#include "sim_tests/link/proxy.hpp"

namespace {

void print_line(const std::string& line) {
  std::cout << line << '\n' << std::flush;
}

std::string describe(const tickwire::Link& link) {
  return (link.trace ? "a trace, then " : "") + to_string(link);
}

std::string describe(const proxy::DirectionTotals& traffic) {
  const double dropped = traffic.received == 0 ? 0 : 100.0 * traffic.dropped / traffic.received;
  return fmt::format("{} received, {} dropped ({:.1f}%), {} delivered ({} bytes)", traffic.received,
                     traffic.dropped, dropped, traffic.delivered, traffic.delivered_bytes);
}

void print_summary(const proxy::ProxyTotals& totals) {
  print_line(fmt::format("clients: {}\nup:   {}\ndown: {}", totals.clients, describe(totals.up),
                         describe(totals.down)));
  if (totals.refused > 0)
    print_line(
        fmt::format("datagrams ignored from clients that were not accepted: {}", totals.refused));
  if (totals.send_errors > 0) print_line(fmt::format("failed sends: {}", totals.send_errors));
  if (totals.up.delivered > 0 && totals.down.received == 0) {
    print_line("the server never answered; check --to");
  }
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run("tickwire-link", [&] {
    const std::optional<proxy::ProxyOptions> options = proxy::read_options(argc, argv);
    if (!options) return 0;

    cli::catch_stop_signals();
    proxy::Proxy proxy{*options, print_line};
    print_line(fmt::format("listening on {} for {}\nup:   {}\ndown: {}", to_string(proxy.address()),
                           to_string(options->server), describe(options->link.up),
                           describe(options->link.down)));

    while (!cli::stop_requested()) proxy.poll();
    print_summary(proxy.totals());
    return 0;
  });
}
