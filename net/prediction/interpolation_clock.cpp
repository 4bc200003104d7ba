#include "net/prediction/interpolation_clock.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <span>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_age_samples = 300;
constexpr std::size_t age_percentile_per_mille = 985;
constexpr Duration jitter_margin = 4ms;
// The lag slews towards its target at 5%, which players do not notice. If it is further off than
// `snap_threshold`, slewing would take too long, so it jumps.
constexpr int slew_divisor = 20;
constexpr Duration snap_threshold = 250ms;
constexpr std::size_t low_ages_to_reset = 60;

// The percentile is the Nth largest of the samples. Returns N.
constexpr std::size_t tail_count(std::size_t samples) {
  return samples - (samples - 1) * age_percentile_per_mille / 1000;
}

}  // namespace

void InterpolationClock::on_snapshot(Time now, Tick newest) {
  const auto age = [&](Tick tick) { return now.time_since_epoch() - rate_.span(tick); };
  min_age_.add(now, age(newest));

  const Duration lag_now = newest_ ? lag(now) : age(newest) + snapshot_interval_ * 3 / 2;
  target_lag_ = newest_ ? add_age_sample(age(*newest_)) + jitter_margin : lag_now;
  slew_from_ = std::chrono::abs(target_lag_ - lag_now) > snap_threshold ? target_lag_ : lag_now;
  slew_start_ = now;
  newest_ = newest;
}

Duration InterpolationClock::lag(Time now) const {
  const Duration max_slew = std::max(now - slew_start_, Duration{}) / slew_divisor;
  return std::clamp(target_lag_, slew_from_ - max_slew, slew_from_ + max_slew);
}

// Returns the percentile of the recent ages, including this one.
Duration InterpolationClock::add_age_sample(Duration age) {
  // A long run of low ages means that a queue on the path has drained. The older samples are then
  // obsolete, and are dropped.
  low_age_run_ = age < target_lag_ - snap_threshold ? low_age_run_ + 1 : 0;

  // The percentile can change only when one of the largest samples is added or dropped.
  const std::size_t count_before = ages_.empty() ? 0 : tail_count(ages_.size());
  bool may_change = age > percentile_age_;
  while (ages_.size() >= (low_age_run_ == low_ages_to_reset ? low_age_run_ : max_age_samples)) {
    may_change = may_change || ages_.front() >= percentile_age_;
    ages_.pop_front();
  }
  ages_.push_back(age);

  if (const std::size_t count = tail_count(ages_.size()); may_change || count != count_before) {
    std::array<Duration, tail_count(max_age_samples)> largest;
    std::ranges::partial_sort_copy(ages_, std::span{largest}.first(count), std::greater{});
    percentile_age_ = largest[count - 1];
  }
  return percentile_age_;
}

}  // namespace tickwire
