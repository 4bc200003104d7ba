#include "net/lab/report/check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "net/base/parse_double.hpp"
#include "net/base/user_text.hpp"
#include "net/lab/report/figures.hpp"

namespace tickwire::lab {
namespace {

constexpr std::array<std::string_view, 6> comparisons{"<=", ">=", "==", "!=", "<", ">"};
constexpr std::size_t hash_digits = 16;

std::optional<double> read_number(std::string_view text) {
  double number = 0;
  const auto [stop, error] = parse_double(text, number);
  if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
  return number;
}

// Finds the longest valid prefix of `key`, and lists the keys one level below it.
std::vector<std::string_view> suggest_keys(std::string_view key, std::span<const Figure> known) {
  std::string stem = std::string{key} + '.';
  const auto has_prefix = [&](const Figure& figure) { return figure.key.starts_with(stem); };
  while (!stem.empty() && std::ranges::none_of(known, has_prefix)) {
    stem.pop_back();
    stem.erase(stem.rfind('.') + 1);
  }

  std::vector<std::string_view> suggestions;
  for (const Figure& figure : known) {
    if (!has_prefix(figure)) continue;
    const auto suggestion =
        std::string_view{figure.key}.substr(0, figure.key.find('.', stem.size()));
    if (std::ranges::find(suggestions, suggestion) == suggestions.end())
      suggestions.push_back(suggestion);
  }
  return suggestions;
}

const Figure::Value& require_key(const Phrase& phrase, std::string_view key,
                                 std::span<const Figure> known) {
  if (const Figure::Value* value = find_figure(known, key)) return *value;
  phrase.refuse(fmt::format("{} is not a report key that can be checked; expected one of {}",
                            quote_user_text(key), fmt::join(suggest_keys(key, known), ", ")));
}

template <typename Value>
bool compare(const Value& left, std::string_view comparison, const Value& right) {
  if (comparison == "<=") return left <= right;
  if (comparison == ">=") return left >= right;
  if (comparison == "<") return left < right;
  if (comparison == ">") return left > right;
  return (left == right) == (comparison == "==");
}

}  // namespace

std::string normalize_word(std::string_view text) {
  return ascii_lowercase(trim_user_text(text));
}

Check::Check(const Phrase& phrase, std::span<const Figure> known) {
  const std::string_view text = phrase.text;
  const std::size_t start = std::min(text.find_first_of("<>=!"), text.size());
  const std::size_t end = std::min(text.find_first_not_of("<>=!", start), text.size());
  comparison_ = text.substr(start, end - start);
  if (std::ranges::find(comparisons, comparison_) == comparisons.end()) {
    phrase.refuse(fmt::format(
        "{} is not a valid check; expected a key, one of {} and a bound, as in 'disconnects == 0'",
        quote_user_text(text), fmt::join(comparisons, " ")));
  }

  key_ = normalize_word(text.substr(0, start));
  const std::string bound = normalize_word(text.substr(end));
  if (!std::holds_alternative<std::string>(require_key(phrase, key_, known))) {
    read_bound(phrase, bound, known);
    return;
  }

  const bool is_hash =
      bound.size() == hash_digits && bound.find_first_not_of("0123456789abcdef") == bound.npos;
  if (!is_hash || (comparison_ != "==" && comparison_ != "!=")) {
    phrase.refuse(fmt::format("expected == or != and {} hex digits after {}", hash_digits, key_));
  }
  bound_ = bound;
}

void Check::read_bound(const Phrase& phrase, std::string_view text, std::span<const Figure> known) {
  if (text == "true" || text == "false") {
    bound_ = text == "true";
    return;
  }
  if (const std::optional<double> number = read_number(text)) {
    bound_ = *number;
    return;
  }

  const std::size_t star = text.find('*');
  const auto factor = star == text.npos ? 1.0 : read_number(normalize_word(text.substr(0, star)));
  other_key_ = normalize_word(text.substr(star + 1));
  if (!factor || other_key_.empty() || other_key_[0] < 'a' || other_key_[0] > 'z') {
    phrase.refuse(
        fmt::format("{} is not a valid bound; expected a number with no unit, true, false, a key "
                    "or NUMBER * KEY",
                    quote_user_text(text)));
  }
  require_key(phrase, other_key_, known);
  bound_ = *factor;
}

Verdict Check::evaluate(std::span<const Figure> figures) const {
  const auto value_of = [&](std::string_view key) {
    const Figure::Value* value = find_figure(figures, key);
    return value != nullptr ? *value : Figure::Value{};
  };

  Verdict verdict{.value = value_of(key_), .bound = bound_};
  if (!other_key_.empty()) {
    const std::optional<double> other = as_number(value_of(other_key_));
    verdict.bound = other ? Figure::Value{*as_number(bound_) * *other} : Figure::Value{};
  }

  const std::optional<double> value = as_number(verdict.value);
  const std::optional<double> bound = as_number(verdict.bound);
  if (value && bound) {
    verdict.held = compare(*value, comparison_, *bound);
  } else if (const auto* hash = std::get_if<std::string>(&verdict.value)) {
    verdict.held = compare(*hash, comparison_, std::get<std::string>(bound_));
  }
  return verdict;
}

}  // namespace tickwire::lab
