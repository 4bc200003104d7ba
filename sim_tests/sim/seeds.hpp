// Runs a scenario on each of its seeds, and tells the user what came of it.
#pragma once

#include "sim_tests/sim/options.hpp"

namespace sim {

/// Whether it passed. A stop signal ends the run early, and what has run is judged.
bool run_seeds(const SimOptions& options);

}  // namespace sim
