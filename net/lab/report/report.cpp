#include "tickwire/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "net/lab/report/figures.hpp"

namespace tickwire {
namespace {

constexpr std::size_t line_width = 100;
constexpr std::size_t topic_width = 22;

/// A group's line has these alone. The JSON has the rest.
constexpr std::array<std::string_view, 8> group_keys{
    "joined",          "resumes",         "commands.delay_ms.p99", "prediction.corrections",
    "view.age_ms.p50", "view.age_ms.p99", "view.stalled_percent",  "bytes_per_client_s.down"};

std::string brief(const Figure::Value& value) {
  const auto* number = std::get_if<double>(&value);
  if (number == nullptr) return lab::spell(value);
  return std::abs(*number) >= 100 ? fmt::format("{:.0f}", *number) : fmt::format("{:.3g}", *number);
}

/// The figures that share the first part of their keys.
struct Topic {
  std::string name;
  std::vector<std::string> items;
  bool all_zero = true;
};

class Table {
 public:
  void add(std::string_view name, std::string_view label, const Figure::Value& value) {
    if (std::holds_alternative<std::monostate>(value)) return;
    auto topic = std::ranges::find(topics_, name, &Topic::name);
    if (topic == topics_.end()) topic = topics_.insert(topic, {std::string{name}});
    topic->all_zero = topic->all_zero && as_number(value) == 0.0;

    const std::string stem{label.substr(0, label.rfind('.'))};
    const bool goes_on = label.ends_with(".p99") || label.ends_with(".max");
    if (goes_on && !topic->items.empty() && topic->items.back().starts_with(stem + " p50")) {
      topic->items.back() += fmt::format(" {} {}", label.substr(stem.size() + 1), brief(value));
    } else if (label.ends_with(".p50")) {
      topic->items.push_back(fmt::format("{} p50 {}", stem, brief(value)));
    } else {
      topic->items.push_back(fmt::format("{} {}", label, brief(value)));
    }
  }

  [[nodiscard]] std::string text() const {
    std::string text;
    for (const Topic& topic : topics_) {
      // No corrections is news. No shots, in a run without a duel, is not.
      if (topic.all_zero && topic.name != "prediction") continue;

      std::string line = fmt::format("{:<{}}", topic.name + ' ', topic_width);
      for (const std::string& item : topic.items) {
        if (&item != &topic.items.front()) line += ',';
        if (line.size() + item.size() + 2 > line_width) {
          text += line + '\n';
          line.assign(topic_width, ' ');
        }
        line += ' ' + item;
      }
      text += line + '\n';
    }
    return text;
  }

 private:
  std::vector<Topic> topics_;
};

std::string table_of(const std::vector<Figure>& figures) {
  const auto groups = std::ranges::count_if(figures, [](const Figure& figure) {
    return figure.key.starts_with("groups.") && figure.key.ends_with(".joined");
  });

  Table table;
  for (const auto& [whole_key, value] : figures) {
    const std::string_view key = whole_key;
    const std::size_t dot = key.find('.');
    if (dot == key.npos) {
      if (key != "format") table.add("run", key, value);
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
  return fmt::format("missed {}: measured {}", missed->check, lab::spell(missed->value));
}

std::optional<double> Report::number(std::string_view key) const {
  const Figure::Value* value = lab::find(figures, key);
  return value != nullptr ? as_number(*value) : std::nullopt;
}

std::string summary(const Report& report) {
  std::string text = table_of(report.figures) + '\n';
  for (const Verdict& verdict : report.verdicts) {
    text += fmt::format("{} {}: measured {}\n", verdict.held ? "held  " : "MISSED", verdict.check,
                        lab::spell(verdict.value));
  }
  for (const std::string& failure : report.failures) text += fmt::format("FAILED {}\n", failure);
  return text + (report.passed() ? "passed\n" : "did not pass\n");
}

}  // namespace tickwire
