#include "net/netsim/netem_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "net/base/parse_double.hpp"
#include "net/base/user_text.hpp"

namespace tickwire {
namespace {

struct Unit {
  std::string_view name;
  double scale;
};

// An empty name lets the unit be left out. A time has none, because a bare number is microseconds
// to some versions of tc and nanoseconds to others, and its author probably meant neither.
constexpr auto time_units = std::to_array<Unit>({{"s", 1e9},
                                                 {"sec", 1e9},
                                                 {"secs", 1e9},
                                                 {"ms", 1e6},
                                                 {"msec", 1e6},
                                                 {"msecs", 1e6},
                                                 {"us", 1e3},
                                                 {"usec", 1e3},
                                                 {"usecs", 1e3},
                                                 {"ns", 1},
                                                 {"nsec", 1},
                                                 {"nsecs", 1}});
// As in tc, "bps" is bytes a second.
constexpr auto rate_units = std::to_array<Unit>({{"bit", 1},
                                                 {"kbit", 1e3},
                                                 {"mbit", 1e6},
                                                 {"gbit", 1e9},
                                                 {"tbit", 1e12},
                                                 {"kibit", 0x1p10},
                                                 {"mibit", 0x1p20},
                                                 {"gibit", 0x1p30},
                                                 {"tibit", 0x1p40},
                                                 {"bps", 8},
                                                 {"kbps", 8e3},
                                                 {"mbps", 8e6},
                                                 {"gbps", 8e9},
                                                 {"tbps", 8e12},
                                                 {"kibps", 0x1p13},
                                                 {"mibps", 0x1p23},
                                                 {"gibps", 0x1p33},
                                                 {"tibps", 0x1p43},
                                                 {"", 1}});
constexpr auto percent_units = std::to_array<Unit>({{"%", 1}, {"", 1}});
constexpr auto count_units = std::to_array<Unit>({{"k", 0x1p10}, {"m", 0x1p20}, {"", 1}});

[[noreturn]] void refuse_word(std::string_view what, std::string_view expected,
                              std::string_view word) {
  throw UsageError{fmt::format("link: {} expects {}, not {}", what, expected,
                               word.empty() ? "nothing" : quote_user_text(word))};
}

}  // namespace

struct NetemWords::Quantity {
  std::span<const Unit> units;
  double min;
  double max;
  std::string expected;
  bool whole = false;
};

NetemWords::NetemWords(std::string_view text) : rest_{trim_user_text(text)} {}

std::string_view NetemWords::peek() const {
  return rest_.substr(0, rest_.find_first_of(whitespace));
}

std::string_view NetemWords::take() {
  const std::string_view word = peek();
  rest_ = trim_user_text(rest_.substr(word.size()));
  return word;
}

bool NetemWords::consume(std::string_view word) {
  if (peek() != word) return false;
  take();
  return true;
}

bool NetemWords::number_is_next() const {
  return rest_.find_first_of("0123456789.-") == 0;
}

Duration NetemWords::time(std::string_view what) {
  return Duration{std::llround(
      amount(what, {time_units, 0, 60e9, "a time from 0ms to 60s with its unit, such as 75ms"}))};
}

double NetemWords::probability(std::string_view what) {
  return amount(what, {percent_units, 0, 100, "a percentage from 0% to 100%"}) / 100;
}

std::uint64_t NetemWords::bits_per_second(std::string_view what) {
  return std::llround(
      amount(what, {rate_units, 1, 1e12, "a rate from 1bit to 1tbit, such as 64kbit"}));
}

int NetemWords::integer(std::string_view what, int min, int max) {
  const std::string expected = fmt::format("a whole number from {} to {}", min, max);
  return static_cast<int>(amount(what, {count_units, 1.0 * min, 1.0 * max, expected, true}));
}

std::uint64_t NetemWords::seed() {
  const std::string_view word = take();
  const std::optional<std::uint64_t> seed = parse_integer<std::uint64_t>(word);
  if (!seed) refuse_word("seed", "a whole number below 2^64", word);
  return *seed;
}

// A space may come before the unit, and zero needs no unit.
double NetemWords::amount(std::string_view what, const Quantity& quantity) {
  const std::string_view word = take();
  double value = 0;
  const auto [stop, error] = parse_double(word, value);
  const std::string_view suffix = word.substr(stop - word.data());
  const auto unit = std::ranges::find_if(quantity.units, [&](const Unit& candidate) {
    return suffix == candidate.name || (suffix.empty() && consume(candidate.name));
  });

  const bool has_unit = unit != quantity.units.end();
  if (has_unit) value *= unit->scale;
  if (error == std::errc{} && (has_unit || (value == 0 && suffix.empty())) &&
      value >= quantity.min && value <= quantity.max &&
      (!quantity.whole || value == std::floor(value))) {
    return value;
  }
  refuse_word(what, quantity.expected, word);
}

}  // namespace tickwire
