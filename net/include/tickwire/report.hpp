// What a run of the simulator or of real bots measured. Plain values, which any thread may copy.
// docs/loss-testing.md lists the keys.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tickwire {

struct Figure {
  /// Holds nothing where there was nothing to measure, as in an empty spread.
  using Value = std::variant<std::monostate, bool, std::uint64_t, double, std::string>;

  /// Such as "commands.delay_ms.p99".
  std::string key;
  Value value;
};

/// Empty for nothing and for text. True is 1.
std::optional<double> as_number(const Figure::Value& value);

/// What became of an expectation.
struct Verdict {
  /// The check, with its group and span of time.
  std::string check;
  bool held = false;
  /// The check's two sides.
  Figure::Value value;
  Figure::Value bound;
};

struct Report {
  std::vector<Figure> figures;
  /// The figures of each second, if they were asked for.
  std::vector<std::vector<Figure>> timeline;
  std::vector<Verdict> verdicts;
  /// All else that went wrong: a client that did not join or stay, a broken invariant, a view that
  /// did not converge.
  std::vector<std::string> failures;

  [[nodiscard]] bool passed() const;

  /// One line on the first failure or missed expectation. Empty if it passed.
  [[nodiscard]] std::string first_trouble() const;

  /// As `as_number`, and empty for a key that is absent.
  [[nodiscard]] std::optional<double> number(std::string_view key) const;
};

/// One line, with no newline.
std::string to_json(const Report& report);

/// Lines for a person to read.
std::string summary(const Report& report);

}  // namespace tickwire
