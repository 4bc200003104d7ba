// The command line of tickwire-sim.
#pragma once

#include <optional>
#include <string>

#include "client/bots/lab_options.hpp"
#include "tickwire/scenario.hpp"

namespace sim {

struct SimOptions {
  /// The file's, or a plain one, as the flags have changed it.
  tickwire::Scenario scenario;
  /// Each seed draws a scenario, and the one above gives only the seeds and further checks.
  bool swarm = false;
  bots::ReportOptions report;
  /// The command line for a shell, without what picks the seeds or writes a file.
  std::string command;
};

/// Empty if --help or --version was all that was asked for. Throws UsageError.
std::optional<SimOptions> read_options(int argc, char** argv);

}  // namespace sim
