#include "seeds.hpp"

#include <fmt/core.h>

#include "cli/program.hpp"
#include "client/bots/report_file.hpp"
#include "cube_run.hpp"
#include "progress.hpp"
#include "standings.hpp"

namespace sim {

bool run_seeds(const Options& options) {
  tickwire::Scenario scenario = options.scenario;
  const bool many = scenario.seeds > 1;
  const Progress::Seconds length = scenario.length;

  bots::ReportFile file{options.report.json};
  std::ostream& console = file.console();
  Progress progress{length * scenario.seeds};
  Standings standings{scenario.seeds_may_miss};

  for (int done = 0; done < scenario.seeds; ++done, ++scenario.seed) {
    const auto keep_going = [&](tickwire::Duration time) {
      progress.show(length * done + time);
      return !cli::stop_requested();
    };
    const tickwire::Report report = simulate_cubes(scenario, {options.report.timeline, keep_going});

    progress.clear();
    file.write(report);
    standings.add(scenario.seed, report);
    if (many) console << outcome_line(scenario.seed, report) << '\n' << std::flush;
    if (cli::stop_requested()) break;
  }

  if (many) console << "\nThe worst seed:\n";
  console << summary(standings.worst());
  if (many) console << '\n' << standings.summary();
  if (cli::stop_requested()) console << "stopped before the end; that covers only what was run\n";
  if (many || !standings.passed()) {
    console << fmt::format("replay: {} --seed {}\n", options.command, standings.worst_seed());
  }
  return standings.passed();
}

}  // namespace sim
