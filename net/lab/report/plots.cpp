#include "net/lab/report/plots.hpp"

#include <algorithm>
#include <cmath>

namespace tickwire::lab {
namespace {

// About one for each pixel of a chart.
constexpr std::size_t max_timeline_steps = 1024;
constexpr std::size_t max_marks = 200;

void widen(std::optional<ValueRange>& range, const std::optional<ValueRange>& other) {
  if (!other) return;
  range = range ? ValueRange{std::min(range->min, other->min), std::max(range->max, other->max)}
                : *other;
}

void merge_pairs(TimeSeries& series) {
  TimeSeries merged((series.size() + 1) / 2);
  for (std::size_t step = 0; step < series.size(); ++step) widen(merged[step / 2], series[step]);
  series = std::move(merged);
}

Figure::Value loss_percent(const MetricTotals& totals, Count dropped, Count sent) {
  if (totals[sent] == 0) return {};
  return 100.0 * static_cast<double>(totals[dropped]) / static_cast<double>(totals[sent]);
}

std::vector<double> sample_distribution(const Histogram& histogram) {
  std::vector<double> samples;
  for (int i = 0; histogram.max() && i <= max_nines * samples_per_nine; ++i) {
    const double percent = 100 - 100 * std::pow(10.0, -1.0 * i / samples_per_nine);
    // The 0th percentile is the lowest value.
    samples.push_back(histogram.percentile(std::max(percent, 1e-12)).value());
  }
  return samples;
}

}  // namespace

PlotRecorder::PlotRecorder(std::span<const std::string> group_names,
                           std::span<const TwoWayLink> links, RunKind run_kind)
    : run_kind_{run_kind} {
  for (std::size_t i = 0; i < links.size(); ++i) {
    plots_.groups.push_back({group_names[i].empty() ? "clients" : group_names[i], links[i]});
  }
}

void PlotRecorder::add_second(std::span<const MetricTotals> groups, const Vocabulary& vocabulary) {
  const bool full = seconds_ == max_timeline_steps * plots_.seconds_per_step;
  if (full) plots_.seconds_per_step *= 2;
  const std::size_t step = seconds_++ / plots_.seconds_per_step;

  for (std::size_t group = 0; group < plots_.groups.size(); ++group) {
    const MetricTotals& totals = groups[group];
    std::vector<Figure> figures = figures_of(totals, vocabulary, run_kind_);
    figures.push_back({"loss_percent.up", loss_percent(totals, Count::dropped_up, Count::sent_up)});
    figures.push_back(
        {"loss_percent.down", loss_percent(totals, Count::dropped_down, Count::sent_down)});

    for (std::size_t chart = 0; chart < timeline_charts.size(); ++chart) {
      for (std::size_t line = 0; const std::string_view key : timeline_charts[chart].keys) {
        TimeSeries& series = plots_.groups[group].timeline[chart][line++];
        if (full) merge_pairs(series);
        series.resize(step + 1);

        const Figure::Value* value = find_figure(figures, key);
        if (const auto number = value != nullptr ? as_number(*value) : std::nullopt) {
          widen(series[step], ValueRange{*number, *number});
        }
      }
    }
  }
}

void PlotRecorder::mark_event(const Scenario::Event& event, Duration now) {
  if (plots_.marks.size() < max_marks) {
    plots_.marks.push_back({now, event});
  } else {
    ++plots_.unmarked_events;
  }
}

std::shared_ptr<const detail::Plots> PlotRecorder::finish(const MetricsTable& metrics) const {
  const auto plots = std::make_shared<detail::Plots>(plots_);
  plots->groups.clear();

  for (std::size_t index = 0; index < plots_.groups.size(); ++index) {
    const MetricTotals totals = metrics.total(index);
    if (totals[Count::clients] == 0) continue;

    detail::Plots::Group& group = plots->groups.emplace_back(plots_.groups[index]);
    for (const auto& [key, spread] : spreads_of(metrics.vocabulary(), run_kind_)) {
      if (!is_alias(key)) group.distributions.push_back({key, sample_distribution(totals[spread])});
    }
  }
  return plots;
}

}  // namespace tickwire::lab
