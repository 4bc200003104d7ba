// tickwire-sim --replay: plays a whole replay of the cube game, and reports on it.
#pragma once

#include <string>

#include "client/bots/lab_options.hpp"

namespace sim {

/// Throws UsageError, and writes no report, if any part of the file cannot be played.
void report_on_replay(const std::string& file, const bots::ReportOptions& options);

}  // namespace sim
