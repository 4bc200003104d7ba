// Runs a scenario on each of its seeds and prints the results.
#pragma once

#include "sim_tests/sim/options.hpp"

namespace sim {

/// True if the scenario passed. A stop signal ends the run early, and the result then covers only
/// what was simulated.
bool run_seeds(const SimOptions& options);

}  // namespace sim
