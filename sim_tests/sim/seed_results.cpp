#include "sim_tests/sim/seed_results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace sim {
namespace {

using tickwire::Report;
using tickwire::Verdict;

std::ptrdiff_t misses(const Report& report) {
  return std::ranges::count(report.verdicts, false, &Verdict::held);
}

// The highest ratio of a measured value to its upper bound. Above 1 if a bound was exceeded.
double max_bound_ratio(const Report& report) {
  double max = 0;
  for (const Verdict& verdict : report.verdicts) {
    const double bound = tickwire::as_number(verdict.bound).value_or(0);
    if (bound > 0 && verdict.check.find('<') != std::string::npos) {
      max = std::max(max, tickwire::as_number(verdict.value).value_or(0) / bound);
    }
  }
  return max;
}

auto severity(const Report& report) {
  return std::tuple{report.failures.size(), misses(report), max_bound_ratio(report),
                    report.number("commands.delay_ms.p99")};
}

}  // namespace

void SeedResults::add(std::uint64_t seed, const Report& report) {
  ++seeds_;
  if (!report.failures.empty()) ++failed_;
  if (misses(report) > 0) ++missed_;

  // Match checks by their text, since with --swarm the seeds have different checks.
  for (const Verdict& verdict : report.verdicts) {
    const auto [index, is_new] = index_by_check_.try_emplace(verdict.check, checks_.size());
    if (is_new) checks_.push_back({.check = verdict.check});
    CheckSummary& entry = checks_[index->second];
    if (std::exchange(entry.last_run, seeds_) == seeds_) continue;

    ++entry.evaluated;
    if (verdict.held) ++entry.held;
    if (const std::optional<double> value = tickwire::as_number(verdict.value)) {
      entry.min = std::min(*value, entry.min.value_or(*value));
      entry.max = std::max(*value, entry.max.value_or(*value));
    }
  }

  if (!worst_ || severity(report) > severity(*worst_)) {
    worst_ = report;
    worst_seed_ = seed;
  }
}

std::string SeedResults::summary() const {
  std::string text;
  for (const auto& [check, evaluated, held, last_run, min, max] : checks_) {
    text += fmt::format("met on {} of {} seeds: {}", held, evaluated, check);
    if (min) text += fmt::format(": measured {:.6g}", *min);
    if (min != max) text += fmt::format(" to {:.6g}", *max);
    text += '\n';
  }

  text += fmt::format("{} seeds: {} failed, {} missed an expectation", seeds_, failed_, missed_);
  if (may_miss_ > 0) text += fmt::format(" ({} allowed)", may_miss_);
  return text +
         fmt::format("; worst seed {}\n{}\n", worst_seed_, passed() ? "passed" : "did not pass");
}

std::string outcome_line(std::uint64_t seed, const Report& report) {
  return fmt::format("seed {}: {}", seed, report.passed() ? "passed" : report.first_trouble());
}

}  // namespace sim
