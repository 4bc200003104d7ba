#include "sim_tests/sim/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "client/bots/report_file.hpp"
#include "net/base/sanitize.hpp"
#include "net/lab/page/html.hpp"
#include "net/lab/report/figures.hpp"
#include "net/lab/report/report_json.hpp"

namespace sim {
namespace {

using namespace tickwire::lab;

const std::vector<std::string> comparison_headings{"figure", "before", "after",
                                                   "change", "noise",  "verdict"};

std::string format_mean_and_range(const SampleSummary& summary) {
  if (summary.count == 0) return "-";
  if (summary.min == summary.max) return format_short(summary.mean);
  return fmt::format("{} ({} to {})", format_short(summary.mean), format_short(summary.min),
                     format_short(summary.max));
}

// The same seed gives the same report, and counting it twice would understate the noise.
SeedStatistics read_statistics(const std::string& file) {
  SeedStatistics statistics;
  std::set<std::size_t> seen;
  read_report_figures(file, [&](const std::vector<tickwire::Figure>& figures) {
    std::string text;
    for (const auto& [key, value] : figures) text += format_figure_value(value) + ' ';
    if (seen.insert(std::hash<std::string>{}(text)).second) statistics.add(figures);
  });
  return statistics;
}

// A single group only repeats the figures for all clients.
std::vector<std::string> keys_to_show(const SeedStatistics& a, const SeedStatistics& b) {
  std::vector<std::string> keys = a.keys();
  std::ranges::copy_if(b.keys(), std::back_inserter(keys),
                       [&](const std::string& key) { return a.of(key).count == 0; });

  const auto is_of_group = [](const std::string& key) { return key.starts_with("groups."); };
  const auto is_one_group = [&](const SeedStatistics& side) {
    return std::ranges::count_if(side.keys(), [&](const std::string& key) {
             return is_of_group(key) && key.ends_with(".joined");
           }) <= 1;
  };
  if (is_one_group(a) && is_one_group(b)) std::erase_if(keys, is_of_group);
  return keys;
}

class Comparison {
 public:
  Comparison(const SeedStatistics& before, const SeedStatistics& after) {
    std::vector<std::string> keys = keys_to_show(before, after);
    identical_ = std::erase_if(keys, [&](const std::string& key) {
      const SampleSummary a = before.of(key);
      const SampleSummary b = after.of(key);
      return a.min == a.max && b.min == b.max && a.min == b.min;
    });
    for (const std::string& key : keys) {
      add_row(key, before.of(key), after.of(key), static_cast<int>(keys.size()));
    }
    enough_runs_ = std::min(before.runs(), after.runs()) >= min_runs_to_compare;
  }

  [[nodiscard]] std::string conclusion() const {
    if (!enough_runs_) {
      return fmt::format(
          "Too few runs to tell an effect from noise. Each file needs {} or more; use --seeds 10.",
          min_runs_to_compare);
    }
    return fmt::format(
        "{} of {} figures changed by more than the noise. {} others were the same in every run.",
        std::ranges::count(rows, "changed", &HtmlRow::css_class), rows.size(), identical_);
  }

  std::vector<HtmlRow> rows;

 private:
  void add_row(const std::string& key, const SampleSummary& a, const SampleSummary& b, int tests) {
    HtmlRow& row = rows.emplace_back();
    row.cells = {tickwire::sanitize_line(key), format_mean_and_range(a), format_mean_and_range(b)};
    row.cells.resize(comparison_headings.size());
    if (a.count == 0 || b.count == 0) return;

    // Equal means can differ by a rounding error, since they are running sums.
    const double change = std::abs(b.mean - a.mean) > 1e-9 * std::abs(a.mean) ? b.mean - a.mean : 0;
    row.cells[3] = (change > 0 ? "+" : "") + format_short(change);
    if (const std::optional<double> noise = noise_margin(a, b, tests)) {
      row.cells[4] = format_short(*noise);
      if (std::abs(change) > *noise) {
        row.cells[5] = change > 0 ? "HIGHER" : "LOWER";
        row.css_class = "changed";
      }
    }
  }

  std::size_t identical_ = 0;
  bool enough_runs_ = false;
};

std::string text_table(std::vector<HtmlRow> rows) {
  rows.insert(rows.begin(), {comparison_headings});
  std::vector<std::size_t> widths(comparison_headings.size());
  for (const HtmlRow& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i)
      widths[i] = std::max(widths[i], row.cells[i].size());
  }

  std::string text;
  for (const HtmlRow& row : rows) {
    text += fmt::format("{:<{}}", row.cells[0], widths[0]);
    for (std::size_t i = 1; i < widths.size(); ++i)
      text += fmt::format("  {:>{}}", row.cells[i], widths[i]);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace

std::string spread_html(const SeedStatistics& statistics) {
  std::vector<HtmlRow> rows;
  for (const std::string& key : keys_to_show(statistics, statistics)) {
    const SampleSummary summary = statistics.of(key);
    rows.push_back(
        {{key, format_short(summary.mean), format_short(summary.min), format_short(summary.max)}});
  }
  return html_table({"Key", "Mean", "Lowest", "Highest"}, rows);
}

void compare_files(const std::string& before_file, const std::string& after_file,
                   const bots::ReportOptions& output) {
  bots::ReportFile page{output.html};
  const SeedStatistics before = read_statistics(before_file);
  const SeedStatistics after = read_statistics(after_file);
  const Comparison comparison{before, after};

  const auto describe = [](const char* side, const std::string& file, const SeedStatistics& runs) {
    return fmt::format("{}: {} ({} {})", side, tickwire::sanitize_line(file), runs.runs(),
                       runs.runs() == 1 ? "run" : "runs");
  };
  const std::vector<std::string> introduction{
      describe("before", before_file, before), describe("after", after_file, after),
      "Each figure is its mean over the runs, with its lowest and highest value in brackets.",
      "'noise' is how large a change in the mean chance alone could explain."};

  std::string body = element("p", comparison.conclusion(), "result");
  for (const std::string& line : introduction) {
    output.console() << line << '\n';
    body += element("div", line);
  }
  output.console() << '\n'
                   << text_table(comparison.rows) << '\n'
                   << comparison.conclusion() << '\n';
  page.write(html_page("Comparison", body + element("h2", "Figures that vary") +
                                         html_table(comparison_headings, comparison.rows)));
}

}  // namespace sim
