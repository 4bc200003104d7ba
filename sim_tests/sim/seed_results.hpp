// Aggregates the results of one scenario over all its seeds.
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
  /// Up to `may_miss` seeds may miss an expectation. Any other failure, on any seed, fails the run.
  explicit SeedResults(int may_miss) : may_miss_{may_miss} {}

  void add(std::uint64_t seed, const tickwire::Report& report);

  [[nodiscard]] bool passed() const { return failed_ == 0 && missed_ <= may_miss_; }

  /// The seed with the most failures. Ties go to the most missed expectations, then the closest to
  /// an upper bound, then the longest command delay. Call `add` first.
  [[nodiscard]] std::uint64_t worst_seed() const { return worst_seed_; }
  [[nodiscard]] const tickwire::Report& worst() const { return *worst_; }

  /// Each expectation's range over the seeds, and the outcome.
  [[nodiscard]] std::string summary() const;

 private:
  struct CheckSummary {
    std::string check;
    int evaluated = 0;
    int held = 0;
    /// The last run that was counted, so that a check that is listed twice counts once.
    int last_run = 0;
    std::optional<double> min;
    std::optional<double> max;
  };

  int may_miss_;
  int seeds_ = 0;
  int failed_ = 0;
  int missed_ = 0;
  std::vector<CheckSummary> checks_;
  std::map<std::string, std::size_t> index_by_check_;
  std::uint64_t worst_seed_ = 0;
  std::optional<tickwire::Report> worst_;
};

/// One seed's result as a line of text, with no newline.
std::string outcome_line(std::uint64_t seed, const tickwire::Report& report);

}  // namespace sim
