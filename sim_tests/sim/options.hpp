// The command line of tickwire-sim.
#pragma once

#include <optional>
#include <string>
#include <vector>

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
  /// The scenario's file name, or else a description, as the title of the page.
  std::string title;
  /// If set, nothing is run, and the reports in these two files are compared.
  std::vector<std::string> compare;
  /// If set, nothing is run, and this replay is read.
  std::string replay_file;
  std::string record_file;
  int threads = 1;
  /// The command line, quoted for a shell, without the seeds and the files to write.
  std::string command;
};

/// Empty after printing --help or --version. Throws UsageError.
std::optional<SimOptions> read_options(int argc, char** argv);

}  // namespace sim
