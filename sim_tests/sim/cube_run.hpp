// Gives the lab the cube game's rules and bots.
#pragma once

#include "tickwire/lab_types.hpp"
#include "tickwire/report.hpp"
#include "world/rules/rules.hpp"

namespace sim {

/// From the scenario's seed, behaviours and [game] table. Throws UsageError.
cubes::Settings read_settings(const tickwire::Scenario& scenario);

/// One seed. Throws UsageError, before the run, for a scenario that makes no sense to the game.
tickwire::Report simulate_cubes(const tickwire::Scenario& scenario,
                                const tickwire::RunOptions& options);

}  // namespace sim
