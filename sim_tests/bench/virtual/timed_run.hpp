// A scenario in virtual time, with a real stopwatch on the server alone.
#pragma once

#include "tickwire/report.hpp"
#include "tickwire/scenario.hpp"

namespace bench {

struct Timing {
  /// What comes before is warm-up.
  tickwire::Duration from{};
  /// The server's CPU time passes in the simulation too, so that a slow tick is a late one.
  bool charged = false;
  /// Measures how fresh the clients' views are.
  bool watched = false;
};

/// The lab's report, with keys under `server` and `freshness` added.
tickwire::Report run_timed(const tickwire::Scenario& scenario, const Timing& timing);

}  // namespace bench
