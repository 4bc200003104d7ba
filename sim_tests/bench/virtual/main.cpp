// timed-sim: simulates a scenario and measures the server's CPU time, for scripts/bench.
#include <iostream>

#include "cli/command_line.hpp"
#include "cli/platform/process.hpp"
#include "cli/program.hpp"
#include "client/bots/lab_options.hpp"
#include "sim_tests/bench/virtual/timed_run.hpp"
#include "tickwire/server_types.hpp"

int main(int argc, char** argv) {
  return cli::run("timed-sim", [&] {
    std::string file;
    std::string against;
    double measured_seconds = 4;
    bench::TimingOptions timing;

    cli::CommandLine line{"timed-sim", "Runs a scenario and times its server, for scripts/bench."};
    line.text("scenario", "FILE", file, "The scenario to run");
    line.text("--against", "FILE", against, "A scenario to compare the CPU per client with");
    line.number("--last", measured_seconds, 1, 3600, "How many seconds at the end are measured");
    line.flag("--charged", timing.charge_cpu_time,
              "Advance the simulated clock by the server's CPU time");
    line.flag("--watched", timing.measure_freshness, "Measure how fresh the clients' views are");
    line.flag("--heap", timing.measure_heap, "Measure how much the server's heap grows");
    line.integer("--threads", timing.threads, 1, tickwire::thread_limit, "The server's threads");
    line.flag("--speed-up", timing.compare_threads, "Compare the tick time with one thread's");
    if (!line.parse(argc, argv)) return 0;
    timing.measured_length = bots::to_duration(measured_seconds);
    if (line.given("--against")) timing.against = tickwire::read_scenario(against);

    // The real server also uses huge pages at the player counts of these scenarios.
    cli::prefer_huge_pages(tickwire::player_limit);
    const tickwire::Report report = bench::run_timed(tickwire::read_scenario(file), timing);
    std::cout << to_json(report) << '\n';
    return report.passed() ? 0 : 1;
  });
}
