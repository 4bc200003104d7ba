// A scenario in virtual time, with a real stopwatch on the server alone.
#pragma once

#include <optional>

#include "tickwire/report.hpp"
#include "tickwire/scenario.hpp"

namespace bench {

struct Timing {
  /// So much is measured, at the scenario's end. What comes before is warm-up.
  tickwire::Duration last{};
  /// The server's CPU time passes in the simulation too, so that a slow tick is a late one.
  bool charged = false;
  /// Measures how fresh the clients' views are.
  bool watched = false;
  /// Another scenario, whose cost this one's is compared with.
  std::optional<tickwire::Scenario> against;
};

/// The lab's report, with keys under `server`, `freshness` and `alone` added.
///
/// Simulated clients evict the server from the cache, the more so the more there are. So a
/// comparison runs each server again, by itself, on what it was sent; `alone` has those figures.
tickwire::Report run_timed(const tickwire::Scenario& scenario, const Timing& timing);

}  // namespace bench
