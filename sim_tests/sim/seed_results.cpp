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

// How much of an upper bound was used: above 1 where it was passed.
double strain(const Report& report) {
  double most = 0;
  for (const Verdict& verdict : report.verdicts) {
    const double bound = tickwire::as_number(verdict.bound).value_or(0);
    if (bound > 0 && verdict.check.find('<') != std::string::npos) {
      most = std::max(most, tickwire::as_number(verdict.value).value_or(0) / bound);
    }
  }
  return most;
}

auto badness(const Report& report) {
  return std::tuple{report.failures.size(), misses(report), strain(report),
                    report.number("commands.delay_ms.p99")};
}

}  // namespace

void Standings::add(std::uint64_t seed, const Report& report) {
  ++seeds_;
  if (!report.failures.empty()) ++failed_;
  if (misses(report) > 0) ++missed_;

  // The swarm's seeds differ in their checks.
  for (const Verdict& verdict : report.verdicts) {
    const auto [place, is_new] = places_.try_emplace(verdict.check, ranges_.size());
    if (is_new) ranges_.push_back({.check = verdict.check});
    Range& range = ranges_[place->second];
    if (std::exchange(range.last_run, seeds_) == seeds_) continue;

    ++range.judged;
    if (verdict.held) ++range.held;
    if (const std::optional<double> value = tickwire::as_number(verdict.value)) {
      range.least = std::min(*value, range.least.value_or(*value));
      range.most = std::max(*value, range.most.value_or(*value));
    }
  }

  if (!worst_ || badness(report) > badness(*worst_)) {
    worst_ = report;
    worst_seed_ = seed;
  }
}

std::string Standings::summary() const {
  std::string text;
  for (const auto& [check, judged, held, last_run, least, most] : ranges_) {
    text += fmt::format("held on {} of {}: {}", held, judged, check);
    if (least) text += fmt::format(": measured {:.6g}", *least);
    if (least != most) text += fmt::format(" to {:.6g}", *most);
    text += '\n';
  }

  text += fmt::format("{} seeds: {} failed, {} missed an expectation", seeds_, failed_, missed_);
  if (may_miss_ > 0) text += fmt::format(" ({} may)", may_miss_);
  return text +
         fmt::format("; worst seed {}\n{}\n", worst_seed_, passed() ? "passed" : "did not pass");
}

std::string outcome_line(std::uint64_t seed, const Report& report) {
  return fmt::format("seed {}: {}", seed, report.passed() ? "passed" : report.first_trouble());
}

}  // namespace sim
