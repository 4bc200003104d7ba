// Accumulates a run's measurements, by group and by time slice.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "net/base/ticks.hpp"
#include "net/lab/report/histogram.hpp"
#include "tickwire/lab_types.hpp"

namespace tickwire::lab {

/// The game's own keys are numbered from `first_game_key`, in the order of its Vocabulary.
enum class Count : std::size_t {
  clients,
  joined,
  disconnects,
  resumes,
  played_us,
  commands_sent,
  commands_applied,
  commands_skipped,
  player_ticks,
  starved_ticks,
  corrections,
  corrections_after_outage,
  warps,
  snapshots,
  snapshot_bytes,
  decoded_snapshots,
  moving_entities,
  frames,
  interrupted_frames,
  entity_frames,
  stalled_entity_frames,
  bytes_up,
  bytes_down,
  sent_up,
  dropped_up,
  sent_down,
  dropped_down,
  outages,
  first_game_key,
};

enum class Spread : std::size_t {
  command_delay_ms,
  rtt_ms,
  prediction_error,
  snapshot_bytes,
  missed_snapshots,
  view_age_ms,
  outage_ms,
  late_ms,
  first_game_key,
};

struct MetricTotals {
  explicit MetricTotals(const Vocabulary& vocabulary);

  [[nodiscard]] std::uint64_t operator[](Count which) const;
  [[nodiscard]] const Histogram& operator[](Spread which) const;
  void merge(const MetricTotals& other);

  std::vector<std::uint64_t> counts;
  std::vector<Histogram> spreads;
};

/// Also holds the run's clock, so that every meter uses the same time.
class MetricsTable {
 public:
  /// `boundaries` divide the run into slices. They must include every `from` and `until` that will
  /// be passed to `total`.
  MetricsTable(Vocabulary vocabulary, std::size_t groups, std::vector<Duration> boundaries,
               bool by_second);

  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] Count game_count(std::string_view key) const;
  [[nodiscard]] Spread game_spread(std::string_view key) const;

  [[nodiscard]] Duration now() const { return now_; }
  void set_time(Duration now) { now_ = now; }
  [[nodiscard]] const std::vector<Duration>& boundaries() const { return boundaries_; }

  /// Later measurements count towards the last moment of the run.
  void end_run() { end_ = now_; }
  [[nodiscard]] bool run_ended() const { return end_.has_value(); }
  [[nodiscard]] Duration length() const { return end_.value_or(now_); }

  /// A slice runs from just after one boundary up to and including the next.
  void count(std::size_t group, Count which, std::uint64_t amount, Duration when);
  void sample(std::size_t group, Spread which, double value, std::uint64_t times);

  [[nodiscard]] MetricTotals total(std::optional<std::size_t> group, Duration from = {},
                                   std::optional<Duration> until = {}) const;

  /// Returns what each group has recorded since the last call. Requires `by_second`.
  std::vector<MetricTotals> take_second();

 private:
  MetricTotals& slice(std::size_t group, Duration when);

  Vocabulary vocabulary_;
  std::vector<std::string> count_keys_;
  std::vector<Duration> boundaries_;
  /// By group, then by slice.
  std::vector<std::vector<MetricTotals>> slices_;
  /// By group. Empty unless `by_second`.
  std::vector<MetricTotals> second_;
  Duration now_{};
  std::optional<Duration> end_;
};

}  // namespace tickwire::lab
