#include "net/lab/report/metrics_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace tickwire::lab {
namespace {

template <typename Enum>
std::size_t index(Enum value) {
  return static_cast<std::size_t>(value);
}

template <typename Enum>
Enum game_key(const std::vector<std::string>& keys, std::string_view key) {
  const auto found = std::ranges::find(keys, key);
  if (found == keys.end()) {
    throw std::logic_error{fmt::format("the game's Vocabulary lacks the key '{}'", key)};
  }
  return static_cast<Enum>(index(Enum::first_game_key) + (found - keys.begin()));
}

}  // namespace

MetricTotals::MetricTotals(const Vocabulary& vocabulary)
    : counts(index(Count::first_game_key) + vocabulary.counts.size() +
             vocabulary.referee_counts.size()),
      spreads(index(Spread::first_game_key) + vocabulary.spreads.size()) {}

std::uint64_t MetricTotals::operator[](Count which) const {
  return counts[index(which)];
}

const Histogram& MetricTotals::operator[](Spread which) const {
  return spreads[index(which)];
}

void MetricTotals::merge(const MetricTotals& other) {
  for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += other.counts[i];
  for (std::size_t i = 0; i < spreads.size(); ++i) spreads[i].merge(other.spreads[i]);
}

MetricsTable::MetricsTable(Vocabulary vocabulary, std::size_t groups,
                           std::vector<Duration> boundaries, bool by_second)
    : vocabulary_{std::move(vocabulary)},
      count_keys_{vocabulary_.counts},
      boundaries_{std::move(boundaries)} {
  std::ranges::copy(vocabulary_.referee_counts, std::back_inserter(count_keys_));

  std::erase(boundaries_, Duration{});
  std::ranges::sort(boundaries_);
  boundaries_.erase(std::unique(boundaries_.begin(), boundaries_.end()), boundaries_.end());

  slices_.assign(groups,
                 std::vector<MetricTotals>(boundaries_.size() + 1, MetricTotals{vocabulary_}));
  if (by_second) second_.assign(groups, MetricTotals{vocabulary_});
}

Count MetricsTable::game_count(std::string_view key) const {
  return game_key<Count>(count_keys_, key);
}

Spread MetricsTable::game_spread(std::string_view key) const {
  return game_key<Spread>(vocabulary_.spreads, key);
}

void MetricsTable::count(std::size_t group, Count which, std::uint64_t amount, Duration when) {
  slice(group, std::min(when, length())).counts[index(which)] += amount;
  if (!second_.empty()) second_[group].counts[index(which)] += amount;
}

void MetricsTable::sample(std::size_t group, Spread which, double value, std::uint64_t times) {
  slice(group, length()).spreads[index(which)].add(value, times);
  if (!second_.empty()) second_[group].spreads[index(which)].add(value, times);
}

MetricTotals MetricsTable::total(std::optional<std::size_t> group, Duration from,
                                 std::optional<Duration> until) const {
  MetricTotals sum{vocabulary_};
  for (std::size_t g = 0; g < slices_.size(); ++g) {
    if (group && g != *group) continue;
    for (std::size_t s = 0; s < slices_[g].size(); ++s) {
      const Duration start = s == 0 ? Duration{} : boundaries_[s - 1];
      if (start >= from && (!until || start < *until)) sum.merge(slices_[g][s]);
    }
  }
  return sum;
}

std::vector<MetricTotals> MetricsTable::take_second() {
  return std::exchange(second_, std::vector(second_.size(), MetricTotals{vocabulary_}));
}

MetricTotals& MetricsTable::slice(std::size_t group, Duration when) {
  return slices_[group][std::ranges::lower_bound(boundaries_, when) - boundaries_.begin()];
}

}  // namespace tickwire::lab
