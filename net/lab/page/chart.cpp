#include "net/lab/page/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "net/lab/page/html.hpp"

namespace tickwire::lab {
namespace {

constexpr double chart_height = 150;
constexpr double left_margin = 46;
constexpr double right_margin = 20;
constexpr double top_margin = 16;
constexpr double bottom_margin = 20;
constexpr double digit_width = 7;

// From the Okabe-Ito palette, whose colours stay apart for colour-blind readers.
constexpr std::array line_colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                  "#e69f00", "#56b4e9", "#000000"};

const char* colour_of(const Chart::Line& line) {
  return line_colours[line.colour % line_colours.size()];
}

std::optional<double> highest_point(const Chart& chart) {
  std::optional<double> highest;
  for (const Chart::Line& line : chart.lines) {
    for (const Chart::Point& point : line.points) {
      if (point.y && std::isfinite(*point.y)) highest = std::max(highest, point.y);
    }
  }
  return highest;
}

class ChartDrawing {
 public:
  ChartDrawing(const Chart& chart, double highest)
      : chart_{chart},
        step_{round_step(highest > 0 ? highest : 4, 4)},
        steps_{std::max(static_cast<int>(std::ceil(highest / step_)), 1)} {}

  [[nodiscard]] std::string axes() const {
    std::string svg;
    for (int i = 0; i <= steps_; ++i) {
      svg += fmt::format(
          "<line x1='{0}' x2='{1}' y1='{2:.1f}' y2='{2:.1f}'/>"
          "<text x='{3}' y='{2:.1f}' dy='4' text-anchor='end'>{4:g}</text>\n",
          x(0), x(chart_.max_x), y(i * step_), x(0) - 6, i * step_);
    }
    for (const Chart::Tick& tick : chart_.ticks) {
      svg += fmt::format("<text x='{:.1f}' y='{}' text-anchor='middle'>{}</text>", x(tick.x),
                         chart_height - 5, escape_html(tick.label));
    }
    return svg;
  }

  [[nodiscard]] std::string marks() const {
    std::string svg;
    double free_from = 0;
    for (const Chart::Mark& mark : chart_.marks) {
      const double left = x(mark.from);
      svg += fmt::format(
          "<g>{0}<rect x='{1:.1f}' y='{2}' width='{3:.1f}' height='{4}'/>"
          "<line x1='{1:.1f}' x2='{1:.1f}' y1='{2}' y2='{5}'/>",
          element("title", mark.tooltip), left, top_margin, std::max(x(mark.to) - left, 2.0),
          y(0) - top_margin, y(0));
      // A label that would overlap the one before is left to the tooltip.
      if (left >= free_from) {
        svg += fmt::format("<text x='{:.1f}' y='12'>{}</text>", left - 2, escape_html(mark.label));
        free_from = left + digit_width * static_cast<double>(mark.label.size()) + 4;
      }
      svg += "</g>\n";
    }
    return svg;
  }

  [[nodiscard]] std::string path(const Chart::Line& line) const {
    std::string steps;
    bool drawing = false;
    for (const auto& [at, value] : line.points) {
      // "h0" makes a point with no neighbours visible.
      if (value)
        steps += fmt::format(fmt::runtime(drawing ? "L{:.1f} {:.1f}" : "M{:.1f} {:.1f}h0"), x(at),
                             y(*value));
      drawing = value.has_value();
    }
    return fmt::format("<path stroke='{}'{} d='{}'/>\n", colour_of(line),
                       line.dashed ? " class='dashed'" : "", steps);
  }

 private:
  [[nodiscard]] double x(double value) const {
    return std::lerp(left_margin, chart_.width - right_margin, std::min(value / chart_.max_x, 1.0));
  }
  [[nodiscard]] double y(double value) const {
    return std::lerp(chart_height - bottom_margin, top_margin,
                     std::min(value / (steps_ * step_), 1.0));
  }

  const Chart& chart_;
  double step_;
  int steps_;
};

}  // namespace

std::string chart_html(const Chart& chart) {
  const std::optional<double> highest = highest_point(chart);
  if (!highest) return "";

  std::string html = "<figure><figcaption>" + element("b", chart.title);
  for (const Chart::Line& line : chart.lines) {
    if (line.label.empty()) continue;
    html += fmt::format(" <span class='key'><i style='color:{}'{}></i>{}</span>", colour_of(line),
                        line.dashed ? " class='dashed'" : "", escape_html(line.label));
  }

  const ChartDrawing drawing{chart, *highest};
  html += fmt::format("</figcaption>\n<svg viewBox='0 0 {} {}' role='img' aria-label='{}'>\n{}{}",
                      chart.width, chart_height, escape_html(chart.title), drawing.axes(),
                      drawing.marks());
  for (const Chart::Line& line : chart.lines) html += drawing.path(line);
  return html + "</svg></figure>\n";
}

double round_step(double range, int steps) {
  const double power = std::pow(10.0, std::floor(std::log10(range / steps)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power * steps >= range) return factor * power;
  }
  return 10 * power;
}

}  // namespace tickwire::lab
