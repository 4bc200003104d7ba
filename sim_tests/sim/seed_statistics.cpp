#include "sim_tests/sim/seed_statistics.hpp"

#include <algorithm>
#include <numbers>

#include "net/lab/report/figures.hpp"

namespace sim {
namespace {

constexpr double false_alarm_rate = 0.05;
// Beyond this, Student's distribution hardly changes.
constexpr double max_degrees_of_freedom = 200;

// The probability that Student's t lies within plus or minus `t`. For whole degrees of freedom it
// is a finite series in the angle atan(t / sqrt(degrees)).
double student_within(double t, int degrees) {
  const double angle = std::atan(t / std::sqrt(degrees));
  const bool odd = degrees % 2 == 1;

  double sum = 0;
  double term = odd ? std::cos(angle) : 1;
  for (int power = odd ? 1 : 0; power <= degrees - 2; power += 2) {
    sum += term;
    term *= std::cos(angle) * std::cos(angle) * (power + 1) / (power + 2);
  }
  return odd ? 2 / std::numbers::pi * (angle + std::sin(angle) * sum) : std::sin(angle) * sum;
}

double student_critical(double confidence, int degrees) {
  double low = 0;
  double high = 1e6;
  for (int step = 0; step < 50; ++step) {
    const double middle = (low + high) / 2;
    (student_within(middle, degrees) < confidence ? low : high) = middle;
  }
  return high;
}

}  // namespace

// Welford's method.
void SampleSummary::add(double value) {
  const double distance = value - mean;
  mean += distance / ++count;
  squares += distance * (value - mean);
  min = std::min(min, value);
  max = std::max(max, value);
}

void SeedStatistics::add(std::span<const tickwire::Figure> figures) {
  ++runs_;
  for (const auto& [key, value] : figures) {
    const std::optional<double> number = tickwire::as_number(value);
    if (!number || key == "format" || key == "seed" || tickwire::lab::is_alias(key)) continue;

    const auto [entry, is_new] = summaries_.try_emplace(key);
    if (is_new) keys_.push_back(key);
    entry->second.add(*number);
  }
}

SampleSummary SeedStatistics::of(const std::string& key) const {
  const auto found = summaries_.find(key);
  return found == summaries_.end() ? SampleSummary{} : found->second;
}

std::optional<double> noise_margin(const SampleSummary& a, const SampleSummary& b, int tests) {
  if (std::min(a.count, b.count) < min_runs_to_compare) return std::nullopt;
  const double of_a = a.variance() / a.count;
  const double of_b = b.variance() / b.count;
  const double total = of_a + of_b;
  if (!std::isnormal(total)) return total;

  const double share = of_a / total;
  const double degrees =
      1 / (share * share / (a.count - 1) + (1 - share) * (1 - share) / (b.count - 1));
  const double confidence = 1 - false_alarm_rate / std::max(tests, 1);
  // The small addition keeps rounding from costing a whole degree.
  return std::sqrt(total) *
         student_critical(confidence,
                          static_cast<int>(std::min(degrees + 1e-9, max_degrees_of_freedom)));
}

}  // namespace sim
