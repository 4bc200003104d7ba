// A scenario in virtual time, with a real stopwatch on the server alone.
#pragma once

#include <optional>

#include "tickwire/report.hpp"
#include "tickwire/scenario.hpp"

namespace bench {

struct TimingOptions {
  /// So much is measured, at the scenario's end. What comes before is warm-up.
  tickwire::Duration measured_length{};
  /// The server's CPU time passes in the simulation too, so that a slow tick is a late one.
  bool charge_cpu_time = false;
  /// Measures how fresh the clients' views are.
  bool measure_freshness = false;
  /// Another scenario, whose cost this one's is compared with.
  std::optional<tickwire::Scenario> against;
};

/// The lab's report, with keys under `server`, `freshness` and `alone` added.
///
/// Simulated clients evict the server from the cache, the more so the more there are. So a
/// comparison runs each server again, by itself, on what it was sent; `alone` has those figures.
tickwire::Report run_timed(const tickwire::Scenario& scenario, const TimingOptions& timing);

}  // namespace bench
