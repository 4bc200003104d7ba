// Plays on a real server, and tells the user what came of it.
#pragma once

#include "client/bots/options.hpp"

namespace bots {

/// Until the time is up or a stop signal comes. Throws Error, after writing the report, if the run
/// did not pass.
void run(const BotProgramOptions& options);

}  // namespace bots
