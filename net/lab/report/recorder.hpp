// Collects one run's metrics and failures, and builds its report.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "net/lab/report/check.hpp"
#include "net/lab/report/figures.hpp"
#include "net/lab/report/metrics_table.hpp"
#include "net/lab/report/plots.hpp"

namespace tickwire::lab {

struct RunDescription {
  RunKind run_kind = RunKind::simulator;
  std::uint64_t seed = 1;
  std::vector<std::string> group_names;
  std::vector<Expectation> expectations;
  bool timeline = false;
  bool plots = false;
  /// The link that each group starts with, for the plots.
  std::vector<TwoWayLink> links;
};

/// Results that only the simulator has, once the world has settled.
struct FinalState {
  bool converged = false;
  std::uint64_t world_hash = 0;
};

class Recorder {
 public:
  /// Throws UsageError for an invalid expectation.
  Recorder(const Vocabulary& vocabulary, RunDescription run);

  MetricsTable& metrics() { return metrics_; }

  /// The behaviour that `phrase` names, or the default. Throws UsageError.
  [[nodiscard]] std::string behaviour(const Phrase& phrase) const;

  /// Fails the run. Failures with the same `what` are listed once, with the first one's `detail`.
  void fail(std::string_view what, std::string_view detail = {});

  /// Adds a second to the timeline and to the plots, if they are kept.
  void end_second();
  /// Notes for the plots that the event is happening now.
  void mark_event(const Scenario::Event& event);

  [[nodiscard]] Report report(const std::optional<FinalState>& final_state) const;

 private:
  struct Failure {
    std::string what;
    std::string detail;
    std::uint64_t times = 1;
  };

  [[nodiscard]] std::optional<std::size_t> group_of(const Expectation& expectation) const;
  [[nodiscard]] std::vector<Figure> figures(const Expectation& scope, RunKind run_kind,
                                            const std::optional<FinalState>& final_state) const;

  RunDescription run_;
  MetricsTable metrics_;
  std::vector<Check> checks_;
  std::vector<Failure> failures_;
  std::vector<std::vector<Figure>> timeline_;
  std::optional<PlotRecorder> plots_;
};

}  // namespace tickwire::lab
