// The command line of tickwire-sim.
#pragma once

#include <optional>
#include <string>

#include "client/bots/lab_options.hpp"
#include "tickwire/scenario.hpp"

namespace sim {

struct SimOptions {
  /// The scenario file or the default scenario, with the command line's overrides applied.
  tickwire::Scenario scenario;
  /// Each seed generates a random scenario. `scenario` then supplies only the seeds and extra
  /// checks.
  bool swarm = false;
  bots::ReportOptions report;
  /// The command line, quoted for a shell, without --seed, --seeds and --json.
  std::string command;
};

/// Empty after printing --help or --version. Throws UsageError.
std::optional<SimOptions> read_options(int argc, char** argv);

}  // namespace sim
