#include "net/lab/page/report_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "net/lab/page/chart.hpp"
#include "net/lab/page/html.hpp"
#include "net/lab/report/plots.hpp"
#include "net/lab/scenario/events.hpp"

namespace tickwire::lab {
namespace {

using detail::Plots;

std::string cell_of(const Figure::Value& value) {
  return std::holds_alternative<std::monostate>(value) ? "–" : format_short(value);
}

std::string outcome_section(const Report& report) {
  const auto figure = [&](std::string_view key) {
    const Figure::Value* value = find_figure(report.figures, key);
    return cell_of(value != nullptr ? *value : Figure::Value{});
  };
  std::string html = report.passed() ? element("p", "Passed", "result good")
                                     : element("p", "Did not pass", "result bad");
  html += element("p", fmt::format("Clients: {}. Length: {} s. Seed: {}.", figure("clients"),
                                   figure("seconds"), figure("seed")));
  for (const std::string& failure : report.failures)
    html += element("p", "Failed: " + failure, "bad");

  std::vector<HtmlRow> rows;
  rows.reserve(report.verdicts.size());
  for (const auto& [check, held, value, bound] : report.verdicts) {
    rows.push_back(
        {{held ? "held" : "MISSED", check, format_figure_value(value), format_figure_value(bound)},
         held ? "good" : "bad"});
  }
  return html + element("h2", "Checks") +
         (rows.empty() ? element("p", "This run has no checks.", "note")
                       : html_table({"Result", "Check", "Measured", "Bound"}, rows, 2));
}

std::string links_section(const Plots& plots) {
  std::vector<HtmlRow> rows;
  std::vector<Link> links;
  for (const Plots::Group& group : plots.groups) {
    rows.push_back({{group.name, describe_link(group.link.up), describe_link(group.link.down)}});
    links.insert(links.end(), {group.link.up, group.link.down});
  }
  for (const Plots::Mark& mark : plots.marks) append_links(mark.event, links);

  std::string html = element("h2", "Links at the start") +
                     html_table({"Group", "Up, to the server", "Down, to the client"}, rows, 3);
  for (const std::string& note : collect_link_notes(links))
    html += element("p", "Note: " + note + '.', "note");
  return html;
}

std::string who_is_affected(const Scenario::Event& event) {
  if (event.kind == Scenario::Event::Kind::stall) return "the server";
  const std::string group = event.group.empty() ? "every group" : event.group;
  return event.clients ? fmt::format("{} of {}", *event.clients, group) : group;
}

std::vector<Chart::Point> points_of(const TimeSeries& series, std::size_t seconds_per_step) {
  std::vector<Chart::Point> points;
  for (std::size_t step = 0; step < series.size(); ++step) {
    const double middle = (static_cast<double>(step) + 0.5) * static_cast<double>(seconds_per_step);
    const std::optional<ValueRange>& range = series[step];
    points.push_back({middle, range ? std::optional{range->min} : std::nullopt});
    if (range && range->max > range->min) points.push_back({middle, range->max});
  }
  return points;
}

// With one group, a chart's two lines differ in colour. With more, the groups do.
std::vector<Chart::Line> timeline_lines(const Plots& plots, std::size_t chart) {
  const auto& keys = timeline_charts[chart].keys;
  const bool one_group = plots.groups.size() == 1;
  const std::size_t key_count = keys[1].empty() ? 1 : 2;

  std::vector<Chart::Line> lines;
  for (std::size_t index = 0; const Plots::Group& group : plots.groups) {
    for (std::size_t key = 0; key < key_count; ++key) {
      std::string label = one_group ? "" : group.name + ' ';
      if (key_count > 1) label += keys[key].substr(keys[key].rfind('.') + 1);
      lines.push_back({label, one_group ? key : index, !one_group && key > 0,
                       points_of(group.timeline[chart][key], plots.seconds_per_step)});
    }
    ++index;
  }
  return lines;
}

std::string timeline_section(const Plots& plots, double seconds) {
  Chart chart{.width = 960, .max_x = std::max(seconds, 1.0)};
  const double tick_step = round_step(chart.max_x, 12);
  for (int i = 0; i * tick_step <= chart.max_x; ++i) {
    chart.ticks.push_back({i * tick_step, fmt::format("{:g} s", i * tick_step)});
  }

  std::vector<HtmlRow> rows;
  for (const auto& [at, event] : plots.marks) {
    const std::string number = std::to_string(rows.size() + 1);
    rows.push_back({{number, fmt::format("{:g} s", in_seconds(at)), who_is_affected(event),
                     describe_event(event)}});
    chart.marks.push_back(
        {in_seconds(at), in_seconds(at + event.length), number,
         fmt::format("{}: {}, for {}", number, describe_event(event), who_is_affected(event))});
  }

  std::string html = element("h2", "Timeline");
  html +=
      element("p",
              plots.seconds_per_step == 1
                  ? "Each point is one second."
                  : fmt::format("Each line spans the lowest and the highest second of every {} s.",
                                plots.seconds_per_step),
              "note");
  for (std::size_t index = 0; index < timeline_charts.size(); ++index) {
    chart.title = timeline_charts[index].title;
    chart.lines = timeline_lines(plots, index);
    html += chart_html(chart);
  }

  if (!rows.empty())
    html += element("h2", "Events") + html_table({"Mark", "At", "For", "Event"}, rows, 4);
  if (plots.unmarked_events > 0) {
    html +=
        element("p", fmt::format("{} later events are not marked.", plots.unmarked_events), "note");
  }
  return html;
}

std::string distributions_section(const Plots& plots) {
  std::string charts;
  for (std::size_t index = 0; index < plots.groups.front().distributions.size(); ++index) {
    Chart chart{.title = plots.groups.front().distributions[index].key,
                .width = 468,
                .max_x = max_nines,
                .ticks = {{0, "min"},
                          {std::log10(2.0), "p50"},
                          {1, "p90"},
                          {std::log10(20.0), "p95"},
                          {2, "p99"},
                          {3, "p99.9"}}};
    for (const Plots::Group& group : plots.groups) {
      Chart::Line line{plots.groups.size() == 1 ? "" : group.name, chart.lines.size()};
      for (const double value : group.distributions[index].samples) {
        line.points.push_back({static_cast<double>(line.points.size()) / samples_per_nine, value});
      }
      chart.lines.push_back(std::move(line));
    }
    charts += chart_html(chart);
  }
  return element("h2", "Distributions") +
         element("p",
                 "The value at each percentile. The axis is stretched to show the worst cases.",
                 "note") +
         "<div class='grid'>" + charts + "</div>\n";
}

// One row for each key, with a column for all clients and, if there are several groups, for each.
std::string figures_section(const Report& report) {
  constexpr std::string_view prefix = "groups.";
  std::vector<std::string> headings{"Key", "All"};
  std::vector<HtmlRow> rows;
  for (const auto& [key, value] : report.figures) {
    if (key == "format" || is_alias(key) || key.starts_with(prefix)) continue;
    rows.push_back({{key, cell_of(value)}});
  }

  for (const auto& [whole_key, value] : report.figures) {
    if (!whole_key.starts_with(prefix) || !whole_key.ends_with(".joined")) continue;
    const std::string stem = whole_key.substr(0, whole_key.rfind('.') + 1);
    headings.push_back(stem.substr(prefix.size(), stem.size() - prefix.size() - 1));
    for (HtmlRow& row : rows) {
      const Figure::Value* own = find_figure(report.figures, stem + row.cells.front());
      row.cells.push_back(own != nullptr ? cell_of(*own) : "");
    }
  }

  if (headings.size() == 3) {
    headings.pop_back();
    for (HtmlRow& row : rows) row.cells.pop_back();
  }
  return element("h2", "All figures") + html_table(headings, rows);
}

}  // namespace

std::string report_html_body(const Report& report) {
  std::string html = outcome_section(report);
  if (report.plots == nullptr) {
    html += element("p", "For plots, run with RunOptions::plots.", "note");
  } else if (const Plots& plots = *report.plots; !plots.groups.empty()) {
    html += links_section(plots) + distributions_section(plots) +
            timeline_section(plots, report.number("seconds").value_or(0));
  }
  return html + figures_section(report);
}

}  // namespace tickwire::lab

std::string tickwire::to_html(const Report& report, std::string_view title) {
  return lab::html_page(title, lab::report_html_body(report));
}
