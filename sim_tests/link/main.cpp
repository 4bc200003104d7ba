// tickwire-link: a UDP proxy that adds delay, loss and rate limits.
#include <fmt/format.h>

#include <iostream>

#include "cli/async_log.hpp"
#include "cli/line_reader.hpp"
#include "cli/link_help.hpp"
#include "cli/platform/streams.hpp"
#include "cli/program.hpp"
#include "net/base/user_text.hpp"
#include "net/lab/scenario/events.hpp"
#include "sim_tests/link/console.hpp"
#include "sim_tests/link/options.hpp"
#include "sim_tests/link/proxy.hpp"
#include "sim_tests/link/status.hpp"

namespace {

using namespace tickwire;
using namespace std::chrono_literals;

constexpr Duration console_interval = 20ms;

void print_start(const proxy::ProxyOptions& options, const Address& address) {
  const Scenario::Group& group = options.scenario.groups.front();
  std::cout << fmt::format("listening on {} for {}\nup:   {}\ndown: {}\n", to_string(address),
                           to_string(options.server), lab::describe_link(group.link.up),
                           lab::describe_link(group.link.down));
  if (options.plays_file) {
    std::cout << fmt::format("playing the group '{}' from the first datagram; link events: {}\n",
                             group.name, options.scenario.events.size());
  }
  if (options.ignored_events > 0) {
    std::cout << fmt::format(
        "note: a proxy plays only link, blackout and hold; other events left out: {}\n",
        options.ignored_events);
  }
  cli::print_link_notes(std::cout, lab::collect_link_notes(options.scenario));
  std::cout << std::flush;
}

void run_command(std::string_view line, proxy::Proxy& proxy, cli::AsyncLog& log) {
  const std::string word = ascii_lowercase(trim_user_text(line));
  if (word.empty()) return;
  if (word == "help") return log.write(proxy::console_help);

  try {
    if (line.size() > cli::LineReader::max_length_bytes) {
      throw UsageError{
          fmt::format("a command has at most {} bytes", cli::LineReader::max_length_bytes)};
    }
    const Scenario::Event event = proxy::parse_command(line);
    proxy.apply(event, system_platform().now());
    if (const std::optional<Link>& link = event.up ? event.up : event.down) {
      for (const std::string& note : link_notes(*link)) log.write("note: " + note);
    }
  } catch (const UsageError& error) {
    log.write(
        fmt::format("error: {}. The link is unchanged; type help for the commands", error.what()));
  }
}

void serve(const proxy::ProxyOptions& options) {
  // The log never blocks, so a reader that has stopped cannot hold up the datagrams.
  cli::AsyncLog log{cli::standard_output};
  proxy::Proxy proxy{options, [&log](const std::string& line) { log.write(line); }};
  print_start(options, proxy.address());

  cli::LineReader console{cli::standard_input};
  proxy::ProxyTotals shown;
  Time shown_at = system_platform().now();
  while (!cli::stop_requested()) {
    const std::optional<std::string> line = console.next();
    if (line) run_command(*line, proxy, log);
    proxy.poll(line ? Time{} : system_platform().now() + console_interval);

    if (const Time now = system_platform().now(); now - shown_at >= 1s) {
      const proxy::ProxyTotals totals = proxy.totals();
      if (!options.quiet && proxy.has_clients())
        log.write(status_line(shown, totals, now - shown_at));
      shown = totals;
      shown_at = now;
    }
  }
  log.write(final_summary(proxy.totals()));
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run("tickwire-link", [&] {
    if (const std::optional<proxy::ProxyOptions> options = proxy::read_options(argc, argv)) {
      cli::catch_stop_signals();
      serve(*options);
    }
    return 0;
  });
}
