#include "sim_tests/sim/seeds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "cli/program.hpp"
#include "client/bots/report_file.hpp"
#include "net/lab/scenario/scenario_file.hpp"
#include "sim_tests/sim/cube_run.hpp"
#include "sim_tests/sim/progress.hpp"
#include "sim_tests/sim/seed_results.hpp"
#include "sim_tests/sim/swarm.hpp"

namespace sim {
namespace {

using tickwire::Scenario;

Scenario scenario_for(const SimOptions& options, std::uint64_t seed) {
  if (!options.swarm) {
    Scenario scenario = options.scenario;
    scenario.seed = seed;
    return scenario;
  }
  Scenario generated = tickwire::lab::parse_scenario(generate_swarm_scenario(seed), "the swarm");
  std::ranges::copy(options.scenario.expectations, std::back_inserter(generated.expectations));
  return generated;
}

}  // namespace

bool run_seeds(const SimOptions& options) {
  const Scenario& plan = options.scenario;
  const bool many = plan.seeds > 1;
  const ProgressLine::Seconds length = options.swarm ? mean_swarm_length : plan.length;

  bots::ReportFile file{options.report.json};
  std::ostream& console = file.console();
  ProgressLine progress{length * plan.seeds};
  SeedResults results{plan.seeds_may_miss};
  if (options.swarm && !many) console << generate_swarm_scenario(plan.seed) << '\n' << std::flush;

  for (int done = 0; done < plan.seeds; ++done) {
    const Scenario scenario = scenario_for(options, plan.seed + done);
    const auto keep_going = [&](tickwire::Duration time) {
      progress.show(length * (done + ProgressLine::Seconds{time} / scenario.length));
      return !cli::stop_requested();
    };
    const tickwire::Report report = simulate_cubes(
        scenario,
        {.timeline = options.report.timeline, .keep_going = keep_going, .check_game = false});

    progress.clear();
    file.write(report);
    results.add(scenario.seed, report);
    if (many) console << outcome_line(scenario.seed, report) << '\n' << std::flush;
    if (cli::stop_requested()) break;
  }

  if (many) console << "\nThe worst seed:\n";
  console << summary(results.worst());
  if (many) console << '\n' << results.summary();
  if (cli::stop_requested())
    console << "stopped before the end; the results cover only what was simulated\n";
  if (many || !results.passed()) {
    console << fmt::format("replay: {} --seed {}\n", options.command, results.worst_seed());
  }
  return results.passed();
}

}  // namespace sim
