// The mean and the spread of each figure over several runs, and whether two such sets differ.
#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tickwire/report.hpp"

namespace sim {

struct SampleSummary {
  void add(double value);
  [[nodiscard]] double variance() const { return squares / (count - 1); }

  int count = 0;
  double mean = 0;
  /// The sum of squared distances from the mean.
  double squares = 0;
  double min = HUGE_VAL;
  double max = -HUGE_VAL;
};

class SeedStatistics {
 public:
  /// Leaves out figures that are not numbers, and those that only name the run.
  void add(std::span<const tickwire::Figure> figures);

  [[nodiscard]] int runs() const { return runs_; }
  /// In the report's order.
  [[nodiscard]] const std::vector<std::string>& keys() const { return keys_; }
  /// Its count is 0 if no run measured the key.
  [[nodiscard]] SampleSummary of(const std::string& key) const;

 private:
  int runs_ = 0;
  std::vector<std::string> keys_;
  std::map<std::string, SampleSummary> summaries_;
};

/// With fewer, a figure that has only a few possible values can seem not to vary at all.
inline constexpr int min_runs_to_compare = 5;

/// How far apart the means can be by chance: Welch's t-test, with Bonferroni's correction, so that
/// chance exceeds the margin in any of `tests` figures only one time in twenty. Empty if either
/// side has too few runs.
std::optional<double> noise_margin(const SampleSummary& a, const SampleSummary& b, int tests);

}  // namespace sim
