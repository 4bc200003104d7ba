// Tables of figures across seeds: for one set of runs, or for two side by side.
#pragma once

#include <string>

#include "client/bots/lab_options.hpp"
#include "sim_tests/sim/seed_statistics.hpp"

namespace sim {

/// An HTML table of each figure's mean and range.
std::string spread_html(const SeedStatistics& statistics);

/// Prints how the reports in two files differ, and writes the page if `output` names one. Throws
/// tickwire::UsageError for a file that holds no reports.
void compare_files(const std::string& before_file, const std::string& after_file,
                   const bots::ReportOptions& output);

}  // namespace sim
