#include "sim_tests/sim/seeds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "cli/link_help.hpp"
#include "cli/program.hpp"
#include "client/bots/report_file.hpp"
#include "net/lab/page/html.hpp"
#include "net/lab/page/report_page.hpp"
#include "net/lab/scenario/events.hpp"
#include "net/lab/scenario/scenario_file.hpp"
#include "sim_tests/sim/comparison.hpp"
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

// The page of the worst seed, with the range of every figure if there were several seeds.
std::string page_of(const SimOptions& options, const SeedResults& results,
                    const SeedStatistics& statistics) {
  using tickwire::lab::element;
  std::string body =
      element("p", fmt::format("{} --seed {}", options.command, results.worst_seed()), "note");
  if (statistics.runs() > 1) {
    body +=
        element("p", fmt::format("The run of {} seeds {}. This page shows the worst seed, and its "
                                 "last table covers them all.",
                                 statistics.runs(), results.passed() ? "passed" : "did not pass"));
  }
  body += tickwire::lab::report_html_body(results.worst());
  if (statistics.runs() > 1) body += element("h2", "Across the seeds") + spread_html(statistics);
  return tickwire::lab::html_page(options.title, body);
}

}  // namespace

bool run_seeds(const SimOptions& options) {
  const Scenario& plan = options.scenario;
  const bool many = plan.seeds > 1;
  const ProgressLine::Seconds length = options.swarm ? mean_swarm_length : plan.length;

  bots::ReportFile json{options.report.json};
  bots::ReportFile html{options.report.html};
  const bool plots = !options.report.html.empty();
  std::ostream& console = options.report.console();
  cli::print_link_notes(console, tickwire::lab::collect_link_notes(plan));

  SeedStatistics statistics;
  ProgressLine progress{length * plan.seeds};
  SeedResults results{plan.seeds_may_miss};
  if (options.swarm && !many) console << generate_swarm_scenario(plan.seed) << '\n' << std::flush;

  for (int done = 0; done < plan.seeds; ++done) {
    const Scenario scenario = scenario_for(options, plan.seed + done);
    const auto keep_going = [&](tickwire::Duration time) {
      progress.show(length * (done + ProgressLine::Seconds{time} / scenario.length));
      return !cli::stop_requested();
    };
    const tickwire::Report report = simulate_cubes(scenario, {.timeline = options.report.timeline,
                                                              .keep_going = keep_going,
                                                              .check_game = false,
                                                              .plots = plots,
                                                              .record_file = options.record_file,
                                                              .threads = options.threads});

    progress.clear();
    json.write(to_json(report) + '\n');
    if (plots) statistics.add(report.figures);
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
  if (plots) html.write(page_of(options, results, statistics));
  return results.passed();
}

}  // namespace sim
