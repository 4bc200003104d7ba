// The results of `simulate` or `run_bots`. These are plain values, which any thread may copy.
// docs/loss-testing.md lists the keys.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tickwire {

namespace detail {
struct Plots;
}

/// One measurement in a report.
struct Figure {
  /// std::monostate if there was nothing to measure, such as a percentile of no samples.
  using Value = std::variant<std::monostate, bool, std::uint64_t, double, std::string>;

  /// Such as "commands.delay_ms.p99".
  std::string key;
  Value value;
};

/// Empty for std::monostate and for text. True is 1, and false is 0.
std::optional<double> as_number(const Figure::Value& value);

/// The result of checking one Expectation.
struct Verdict {
  /// The text of the check, with its group and time range.
  std::string check;
  bool held = false;
  /// The left and right sides of the comparison.
  Figure::Value value;
  Figure::Value bound;
};

struct Report {
  std::vector<Figure> figures;
  /// The figures for each second of the run, if `RunOptions::timeline` was set.
  std::vector<std::vector<Figure>> timeline;
  std::vector<Verdict> verdicts;
  /// Problems other than missed expectations: a client failed to join or was disconnected, an
  /// invariant was broken, or a client's view did not converge to the server's state.
  std::vector<std::string> failures;
  /// For `to_html`. Null unless `RunOptions::plots` was set.
  std::shared_ptr<const detail::Plots> plots{};

  /// True if there was no failure and every expectation held.
  [[nodiscard]] bool passed() const;

  /// One line that describes the first failure or missed expectation. Empty if the run passed.
  [[nodiscard]] std::string first_trouble() const;

  /// The figure with this key, converted by `as_number`. Empty if there is no such key.
  [[nodiscard]] std::optional<double> number(std::string_view key) const;
};

/// The report as JSON on one line, with no trailing newline.
std::string to_json(const Report& report);

/// The report as human-readable text.
std::string summary(const Report& report);

/// The report as one self-contained web page. With `RunOptions::plots`, the page also has the
/// distributions, and a timeline with the scenario's events marked.
std::string to_html(const Report& report, std::string_view title = "Report");

}  // namespace tickwire
