#include <iostream>

#include "cli/command_line.hpp"
#include "cli/huge_pages.hpp"
#include "cli/program.hpp"
#include "client/bots/lab_options.hpp"
#include "tickwire/server_types.hpp"
#include "timed_run.hpp"

int main(int argc, char** argv) {
  return cli::run("timed-sim", [&] {
    std::string file;
    double from = 0;
    bench::Timing timing;

    cli::CommandLine line{"timed-sim", "Runs a scenario and times its server, for scripts/bench."};
    line.text("scenario", "FILE", file, "The scenario");
    line.number("--from", from, 0, 3600, "Seconds of warm-up");
    line.flag("--charged", timing.charged, "The server's CPU time passes in the simulation too");
    line.flag("--watched", timing.watched, "Measure how fresh the clients' views are");
    if (!line.parse(argc, argv)) return 0;
    timing.from = bots::to_duration(from);

    // As the real server does at all of the benchmark's sizes.
    cli::prefer_huge_pages(tickwire::player_limit);
    const tickwire::Report report = bench::run_timed(tickwire::read_scenario(file), timing);
    std::cout << to_json(report) << '\n';
    return report.passed() ? 0 : 1;
  });
}
