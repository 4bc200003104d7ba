// What came of one scenario over all its seeds.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tickwire/report.hpp"

namespace sim {

class SeedResults {
 public:
  /// An expectation may be missed on `may_miss` seeds. Any other failure counts on every seed.
  explicit SeedResults(int may_miss) : may_miss_{may_miss} {}

  void add(std::uint64_t seed, const tickwire::Report& report);

  [[nodiscard]] bool passed() const { return failed_ == 0 && missed_ <= may_miss_; }

  /// The one with most failures, then most misses, then nearest to a bound, then with the longest
  /// command delay. Needs a seed to have been added.
  [[nodiscard]] std::uint64_t worst_seed() const { return worst_seed_; }
  [[nodiscard]] const tickwire::Report& worst() const { return *worst_; }

  /// Each expectation's range over the seeds, and the outcome.
  [[nodiscard]] std::string summary() const;

 private:
  struct CheckSummary {
    std::string check;
    int evaluated = 0;
    int held = 0;
    /// So that a check that is written twice counts once.
    int last_run = 0;
    std::optional<double> min;
    std::optional<double> max;
  };

  int may_miss_;
  int seeds_ = 0;
  int failed_ = 0;
  int missed_ = 0;
  std::vector<CheckSummary> checks_;
  /// In `checks_`, by check.
  std::map<std::string, std::size_t> index_by_check_;
  std::uint64_t worst_seed_ = 0;
  std::optional<tickwire::Report> worst_;
};

/// One line on one seed, with no newline.
std::string outcome_line(std::uint64_t seed, const tickwire::Report& report);

}  // namespace sim
