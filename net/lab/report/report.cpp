// Report's methods, and the summary that is printed for people.
#include "tickwire/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "net/lab/report/figures.hpp"

namespace tickwire {
namespace {

using lab::format_short;

constexpr std::size_t line_width = 100;
constexpr std::size_t row_name_width = 22;

/// The summary shows only these keys for each group. The JSON has the rest.
constexpr std::array<std::string_view, 8> group_keys{
    "joined",          "resumes",         "commands.delay_ms.p99", "prediction.corrections",
    "view.age_ms.p50", "view.age_ms.p99", "view.stalled_percent",  "bytes_per_client_s.down"};

/// The figures that share the first part of their keys.
struct SummaryRow {
  std::string name;
  std::vector<std::string> items;
  bool all_zero = true;
};

class SummaryTable {
 public:
  void add(std::string_view name, std::string_view label, const Figure::Value& value) {
    if (std::holds_alternative<std::monostate>(value)) return;
    auto row = std::ranges::find(rows_, name, &SummaryRow::name);
    if (row == rows_.end()) row = rows_.insert(row, {std::string{name}});
    row->all_zero = row->all_zero && as_number(value) == 0.0;

    const std::string stem{label.substr(0, label.rfind('.'))};
    const bool continues_spread =
        label.ends_with(".p95") || label.ends_with(".p99") || label.ends_with(".max");
    if (continues_spread && !row->items.empty() && row->items.back().starts_with(stem + " p50")) {
      row->items.back() +=
          fmt::format(" {} {}", label.substr(stem.size() + 1), format_short(value));
    } else if (label.ends_with(".p50")) {
      row->items.push_back(fmt::format("{} p50 {}", stem, format_short(value)));
    } else {
      row->items.push_back(fmt::format("{} {}", label, format_short(value)));
    }
  }

  [[nodiscard]] std::string text() const {
    std::string text;
    for (const SummaryRow& row : rows_) {
      // Zero corrections is worth showing. Other all-zero rows, such as shots without a duel, are
      // not.
      if (row.all_zero && row.name != "prediction") continue;

      std::string line = fmt::format("{:<{}}", row.name + ' ', row_name_width);
      for (const std::string& item : row.items) {
        if (&item != &row.items.front()) line += ',';
        if (line.size() + item.size() + 2 > line_width) {
          text += line + '\n';
          line.assign(row_name_width, ' ');
        }
        line += ' ' + item;
      }
      text += line + '\n';
    }
    return text;
  }

 private:
  std::vector<SummaryRow> rows_;
};

std::string format_table(const std::vector<Figure>& figures) {
  const auto groups = std::ranges::count_if(figures, [](const Figure& figure) {
    return figure.key.starts_with("groups.") && figure.key.ends_with(".joined");
  });

  SummaryTable table;
  for (const auto& [whole_key, value] : figures) {
    const std::string_view key = whole_key;
    const std::size_t dot = key.find('.');
    if (key == "format" || lab::is_alias(key)) continue;
    if (key.starts_with("rtt_ms.")) {
      table.add("round trip", key, value);
    } else if (dot == key.npos) {
      table.add("run", key, value);
    } else if (!key.starts_with("groups.")) {
      table.add(key.substr(0, dot), key.substr(dot + 1), value);
    } else if (groups > 1) {
      const std::size_t end = key.find('.', dot + 1);
      if (std::ranges::find(group_keys, key.substr(end + 1)) == group_keys.end()) continue;
      table.add(key.substr(0, end), key.substr(end + 1), value);
    }
  }
  return table.text();
}

}  // namespace

std::optional<double> as_number(const Figure::Value& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
  if (const auto* count = std::get_if<std::uint64_t>(&value)) return static_cast<double>(*count);
  if (const auto* number = std::get_if<double>(&value)) return *number;
  return std::nullopt;
}

bool Report::passed() const {
  return failures.empty() && std::ranges::all_of(verdicts, &Verdict::held);
}

std::string Report::first_trouble() const {
  if (!failures.empty()) return failures.front();
  const auto missed = std::ranges::find(verdicts, false, &Verdict::held);
  if (missed == verdicts.end()) return {};
  return fmt::format("missed {}: measured {}", missed->check,
                     lab::format_figure_value(missed->value));
}

std::optional<double> Report::number(std::string_view key) const {
  const Figure::Value* value = lab::find_figure(figures, key);
  return value != nullptr ? as_number(*value) : std::nullopt;
}

std::string summary(const Report& report) {
  std::string text = format_table(report.figures) + '\n';
  for (const Verdict& verdict : report.verdicts) {
    text += fmt::format("{} {}: measured {}\n", verdict.held ? "held  " : "MISSED", verdict.check,
                        lab::format_figure_value(verdict.value));
  }
  for (const std::string& failure : report.failures) text += fmt::format("FAILED {}\n", failure);
  return text + (report.passed() ? "passed\n" : "did not pass\n");
}

}  // namespace tickwire
