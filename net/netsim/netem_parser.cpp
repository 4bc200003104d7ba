// Parses and formats link descriptions in the syntax of `tc netem`.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "net/base/parse_double.hpp"
#include "net/base/user_text.hpp"
#include "tickwire/link.hpp"

namespace tickwire {
namespace {

constexpr std::size_t max_text_bytes = 1000;

constexpr std::array<LinkProfile, 5> profiles{{
    {"lan", "delay 1ms"},
    {"wifi", "delay 15ms 10ms loss 2%"},
    {"bad", "delay 75ms 20ms loss 10%"},
    {"awful", "delay 125ms 40ms loss 25%"},
    {"bursty", "delay 50ms 10ms loss gemodel 1.05% 20%"},
}};

struct Unit {
  std::string_view name;
  double scale;
};

struct Quantity {
  std::span<const Unit> units;
  double min_value;
  double max_value;
  std::string_view expected;
};

constexpr auto time_units = std::to_array<Unit>(
    {{"s", 1e9}, {"sec", 1e9}, {"ms", 1e6}, {"msec", 1e6}, {"us", 1e3}, {"usec", 1e3}});
// As in tc, "bps" is bytes a second.
constexpr auto rate_units = std::to_array<Unit>({{"bit", 1},
                                                 {"kbit", 1e3},
                                                 {"mbit", 1e6},
                                                 {"gbit", 1e9},
                                                 {"kibit", 0x1p10},
                                                 {"mibit", 0x1p20},
                                                 {"bps", 8},
                                                 {"kbps", 8e3},
                                                 {"mbps", 8e6}});
constexpr auto percent_units = std::to_array<Unit>({{"%", 1}});
constexpr auto no_units = std::to_array<Unit>({{"", 1}});

constexpr Quantity time_quantity{time_units, 0, 60e9, "a time from 0ms to 60s, such as 75ms"};
constexpr Quantity percent_quantity{percent_units, 0, 100, "a percentage from 0% to 100%"};
constexpr Quantity rate_quantity{rate_units, 1, 100e9,
                                 "a rate from 1bit to 100gbit, such as 64kbit"};
constexpr Quantity count_quantity{no_units, 1, 100'000,
                                  "a whole number of packets from 1 to 100000"};

class WordReader {
 public:
  explicit WordReader(std::string_view text) : rest_{trim_user_text(text)} {}

  [[nodiscard]] std::string_view next() const {
    return rest_.substr(0, rest_.find_first_of(whitespace));
  }

  [[nodiscard]] bool number_is_next() const { return rest_.find_first_of("0123456789.-") == 0; }

  /// Moves past the next word if it is this one.
  bool consume(std::string_view word) {
    if (next() != word) return false;
    rest_ = trim_user_text(rest_.substr(word.size()));
    return true;
  }

  Duration time(std::string_view what) {
    return Duration{std::llround(amount(what, time_quantity))};
  }
  double probability(std::string_view what) { return amount(what, percent_quantity) / 100; }

  /// A space may come before the unit. Only zero may omit the unit: tc would read "delay 100" as
  /// microseconds, which nobody means.
  double amount(std::string_view what, const Quantity& quantity) {
    const std::string_view word = next();
    consume(word);

    double value = 0;
    const auto [stop, error] = parse_double(word, value);
    const std::string_view suffix = word.substr(stop - word.data());
    const auto unit = std::ranges::find_if(quantity.units, [&](const Unit& candidate) {
      return suffix == candidate.name || (suffix.empty() && consume(candidate.name));
    });

    const bool has_unit = unit != quantity.units.end();
    if (has_unit) value *= unit->scale;
    if (error == std::errc{} && (has_unit || (value == 0 && suffix.empty())) &&
        value >= quantity.min_value && value <= quantity.max_value &&
        (&quantity != &count_quantity || value == std::floor(value))) {
      return value;
    }
    throw UsageError{fmt::format("link: {} expects {}, not {}", what, quantity.expected,
                                 word.empty() ? "nothing" : quote_user_text(word))};
  }

 private:
  std::string_view rest_;
};

void read_loss(WordReader& words, Link& link) {
  if (words.consume("gemodel")) {
    const double enter = words.probability("loss gemodel");
    link.bursts = {enter, words.number_is_next() ? words.probability("loss gemodel") : 1 - enter};
  } else {
    words.consume("random");
    link.loss = words.probability("loss");
  }
}

void read_setting(WordReader& words, Link& link) {
  if (words.consume("delay")) {
    link.delay = words.time("delay");
    link.jitter = words.number_is_next() ? words.time("jitter") : Duration{};
  } else if (words.consume("loss")) {
    read_loss(words, link);
  } else if (words.consume("duplicate")) {
    link.duplicate = words.probability("duplicate");
  } else if (words.consume("reorder")) {
    link.reorder = words.probability("reorder");
  } else if (words.consume("rate")) {
    link.bits_per_second = std::llround(words.amount("rate", rate_quantity));
  } else if (words.consume("limit")) {
    link.limit = std::llround(words.amount("limit", count_quantity));
  } else {
    throw UsageError{fmt::format(
        "link: unknown word {}; expected a profile (lan, wifi, bad, awful or bursty) first, or "
        "delay TIME [JITTER], loss P%, loss gemodel P% [R%], duplicate P%, reorder P%, rate RATE "
        "or limit PACKETS",
        quote_user_text(words.next()))};
  }
}

std::string format_netem_time(Duration time) {
  return fmt::format(" {:.12g}ms", std::chrono::duration<double, std::milli>{time}.count());
}

std::string format_netem_percent(double probability) {
  return fmt::format(" {:.12g}%", probability * 100);
}

std::string format_netem_rate(std::uint64_t bits_per_second) {
  if (bits_per_second % 1'000'000 == 0) return fmt::format(" {}mbit", bits_per_second / 1'000'000);
  if (bits_per_second % 1'000 == 0) return fmt::format(" {}kbit", bits_per_second / 1'000);
  return fmt::format(" {}bit", bits_per_second);
}

}  // namespace

std::span<const LinkProfile> link_profiles() {
  return profiles;
}

Link parse_link(std::string_view text) {
  if (text.size() > max_text_bytes) {
    throw UsageError{
        fmt::format("link: expected at most {} bytes, not {}", max_text_bytes, text.size())};
  }
  const std::string lower = ascii_lowercase(text);
  WordReader words{lower};

  Link link;
  const auto profile = std::ranges::find(profiles, words.next(), &LinkProfile::name);
  if (profile != profiles.end()) {
    words.consume(profile->name);
    link = parse_link(profile->words);
  }
  while (!words.next().empty()) read_setting(words, link);
  if (link.reorder > 0 && link.delay + link.jitter == Duration{}) {
    throw UsageError{"link: reorder works by letting datagrams skip the delay, so add delay TIME"};
  }
  return link;
}

std::string to_string(const Link& link) {
  std::string text;
  if (link.delay != Duration{} || link.jitter != Duration{}) {
    text += " delay" + format_netem_time(link.delay);
  }
  if (link.jitter != Duration{}) text += format_netem_time(link.jitter);
  if (link.loss > 0) text += " loss" + format_netem_percent(link.loss);
  if (link.bursts) {
    text += " loss gemodel" + format_netem_percent(link.bursts->enter) +
            format_netem_percent(link.bursts->leave);
  }
  if (link.duplicate > 0) text += " duplicate" + format_netem_percent(link.duplicate);
  if (link.reorder > 0) text += " reorder" + format_netem_percent(link.reorder);
  if (link.bits_per_second > 0) text += " rate" + format_netem_rate(link.bits_per_second);
  if (link.limit != Link{}.limit) text += fmt::format(" limit {}", link.limit);
  return text.empty() ? "delay 0ms" : text.substr(1);
}

}  // namespace tickwire
