// Runs a scenario in virtual time, and measures the real CPU time of the server only.
#pragma once

#include <optional>

#include "tickwire/report.hpp"
#include "tickwire/scenario.hpp"

namespace bench {

struct TimingOptions {
  /// How much of the scenario's end is measured. The time before that is warm-up.
  tickwire::Duration measured_length{};
  /// The server's CPU time advances the simulated clock, so that a slow tick is late.
  bool charge_cpu_time = false;
  /// Measures how often clients get updates of the entities in view.
  bool measure_freshness = false;
  /// Measures the server's largest heap, and compares it with the heap at the end of the warm-up.
  bool measure_heap = false;
  int threads = 1;
  /// Also replays the server on one thread and on `threads`, and compares the ticks' lengths.
  bool compare_threads = false;
  /// A second scenario, to compare the CPU time per client with.
  std::optional<tickwire::Scenario> against;
};

/// Returns the lab's report, with keys added under `server`, `freshness`, `heap`, `threads` and
/// `alone`.
///
/// Simulated clients evict the server from the CPU cache, and more clients evict more. So a
/// comparison replays each server's recorded input with no clients; `alone` has those figures.
tickwire::Report run_timed(const tickwire::Scenario& scenario, const TimingOptions& timing);

}  // namespace bench
