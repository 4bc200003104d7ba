// Runs the bots against a real server and reports the result.
#pragma once

#include "client/bots/options.hpp"

namespace bots {

/// Runs until the time is up or a stop signal arrives. Throws Error, after writing the report, if
/// the run did not pass.
void run(const BotProgramOptions& options);

}  // namespace bots
