// Draws a line chart as inline SVG. All text is plain, and is escaped here.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tickwire::lab {

struct Chart {
  struct Point {
    double x = 0;
    /// Empty for a gap in the line.
    std::optional<double> y;
  };

  struct Line {
    std::string label;
    std::size_t colour = 0;
    bool dashed = false;
    std::vector<Point> points;
  };

  struct Tick {
    double x = 0;
    std::string label;
  };

  /// A moment, or a span of x, that is marked across the chart.
  struct Mark {
    double from = 0;
    double to = 0;
    std::string label;
    std::string tooltip;
  };

  std::string title;
  /// In the units of the SVG, which are about pixels.
  double width = 0;
  /// Both axes start at 0.
  double max_x = 1;
  std::vector<Tick> ticks;
  std::vector<Line> lines;
  /// In order of `from`.
  std::vector<Mark> marks;
};

/// Empty if no line has a point.
std::string chart_html(const Chart& chart);

/// The least step of 1, 2 or 5 times a power of ten that covers `range` in at most `steps` steps.
double round_step(double range, int steps);

}  // namespace tickwire::lab
