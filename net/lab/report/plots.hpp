// Records what a report's page plots, in memory that does not grow with the length of the run.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "net/lab/report/figures.hpp"

namespace tickwire {
namespace lab {

/// A chart of the timeline, with one or two report keys. Only the page has "loss_percent".
struct TimelineChart {
  std::string_view title;
  std::array<std::string_view, 2> keys;
};

inline constexpr std::array<TimelineChart, 9> timeline_charts{{
    {"Round trip, ms", {"rtt_ms.p50", "rtt_ms.p99"}},
    {"Datagrams lost, %", {"loss_percent.up", "loss_percent.down"}},
    {"Command delay, ms", {"commands.delay_ms.p50", "commands.delay_ms.p99"}},
    {"How far the view is behind the server, ms", {"view.age_ms.p50", "view.age_ms.p99"}},
    {"Snapshots a second, per client", {"snapshots.per_client_s"}},
    {"Ticks on which the server had no command, %", {"commands.starved_percent"}},
    {"Moving entities that had no newer snapshot, %", {"view.stalled_percent"}},
    {"Prediction corrections", {"prediction.corrections"}},
    {"Bytes a second, per client", {"bytes_per_client_s.up", "bytes_per_client_s.down"}},
}};

/// The lowest and the highest value of the seconds in one step of the timeline.
struct ValueRange {
  double min = 0;
  double max = 0;
};

/// A step is empty if there was nothing to measure.
using TimeSeries = std::vector<std::optional<ValueRange>>;

/// A distribution is sampled evenly in "nines": 1 is the 90th percentile, and 3 the 99.9th.
inline constexpr int samples_per_nine = 16;
inline constexpr int max_nines = 3;

}  // namespace lab

struct detail::Plots {
  struct Distribution {
    std::string key;
    /// Empty if there were no values.
    std::vector<double> samples;
  };

  struct Group {
    std::string name;
    TwoWayLink link;
    /// For each of `timeline_charts`, and each of its keys.
    std::array<std::array<lab::TimeSeries, 2>, lab::timeline_charts.size()> timeline;
    /// The same keys for every group.
    std::vector<Distribution> distributions;
  };

  struct Mark {
    Duration at{};
    Scenario::Event event;
  };

  /// Only those that had a client.
  std::vector<Group> groups;
  std::size_t seconds_per_step = 1;
  std::vector<Mark> marks;
  /// Events past the limit of `marks`.
  std::size_t unmarked_events = 0;
};

namespace lab {

class PlotRecorder {
 public:
  /// A group that has no link in `links` is not plotted.
  PlotRecorder(std::span<const std::string> group_names, std::span<const TwoWayLink> links,
               RunKind run_kind);

  void add_second(std::span<const MetricTotals> groups, const Vocabulary& vocabulary);
  void mark_event(const Scenario::Event& event, Duration now);
  [[nodiscard]] std::shared_ptr<const detail::Plots> finish(const MetricsTable& metrics) const;

 private:
  RunKind run_kind_;
  std::size_t seconds_ = 0;
  detail::Plots plots_;
};

}  // namespace lab
}  // namespace tickwire
