// Runs a scenario with the cube game's rules and bots.
#pragma once

#include "tickwire/lab_types.hpp"
#include "tickwire/report.hpp"
#include "world/rules/rules.hpp"

namespace sim {

/// Derives the game's settings from the scenario's seed, behaviours and [game] table. Throws
/// UsageError.
cubes::GameSettings read_settings(const tickwire::Scenario& scenario);

/// Runs one seed. Throws UsageError, before the run, if the scenario is not valid for the game.
tickwire::Report simulate_cubes(const tickwire::Scenario& scenario,
                                const tickwire::RunOptions& options);

}  // namespace sim
