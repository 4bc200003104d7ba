#include "net/prediction/interpolation_clock.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <span>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_notes = 300;
constexpr std::size_t covered_per_mille = 985;
constexpr Duration margin = 4ms;
// Time that runs 5% fast or slow goes unnoticed. Past this gap, slewing would take too long.
constexpr int slew_divisor = 20;
constexpr Duration jump_gap = 250ms;
constexpr std::size_t notes_to_call_calm = 60;

// The answer is the least of so many greatest notes.
constexpr std::size_t uncovered(std::size_t notes) {
  return notes - (notes - 1) * covered_per_mille / 1000;
}

}  // namespace

void InterpolationClock::note_newest(Time now, Tick newest) {
  const auto age = [&](Tick tick) { return now.time_since_epoch() - rate_.span(tick); };
  promptest_.add(now, age(newest));

  const Duration lag_now = newest_ ? lag(now) : age(newest) + snapshot_interval_ * 3 / 2;
  target_ = newest_ ? add_note(age(*newest_)) + margin : lag_now;
  slew_from_ = std::chrono::abs(target_ - lag_now) > jump_gap ? target_ : lag_now;
  slew_start_ = now;
  newest_ = newest;
}

Duration InterpolationClock::lag(Time now) const {
  const Duration reach = std::max(now - slew_start_, Duration{}) / slew_divisor;
  return std::clamp(target_, slew_from_ - reach, slew_from_ + reach);
}

// Gives the age that nearly all recent notes stay within.
Duration InterpolationClock::add_note(Duration age) {
  // Once a queue on the path has drained, the ages that it caused say nothing more.
  calm_notes_ = age < target_ - jump_gap ? calm_notes_ + 1 : 0;

  // The answer moves only when one of the few greatest comes or goes.
  const std::size_t count_before = notes_.empty() ? 0 : uncovered(notes_.size());
  bool moved = age > covering_;
  while (notes_.size() >= (calm_notes_ == notes_to_call_calm ? calm_notes_ : max_notes)) {
    moved = moved || notes_.front() >= covering_;
    notes_.pop_front();
  }
  notes_.push_back(age);

  if (const std::size_t count = uncovered(notes_.size()); moved || count != count_before) {
    std::array<Duration, uncovered(max_notes)> greatest;
    std::ranges::partial_sort_copy(notes_, std::span{greatest}.first(count), std::greater{});
    covering_ = greatest[count - 1];
  }
  return covering_;
}

}  // namespace tickwire
