// Parses a link: a profile, the options of `tc netem`, or a whole tc command.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "net/base/spelling.hpp"
#include "net/base/user_text.hpp"
#include "net/netsim/jitter.hpp"
#include "net/netsim/loss_model.hpp"
#include "net/netsim/netem_words.hpp"

namespace tickwire {
namespace {

constexpr std::size_t max_text_bytes = 1000;
constexpr int max_queue_datagrams = 10'000'000;
constexpr int max_gap = 1'000'000'000;
constexpr int max_overhead_bytes = 10'000;

constexpr std::array<LinkProfile, 5> profiles{{
    {"lan", "delay 1ms"},
    {"wifi", "delay 15ms 10ms loss 2%"},
    {"bad", "delay 75ms 20ms loss 10%"},
    {"awful", "delay 125ms 40ms loss 25%"},
    {"bursty", "delay 50ms 10ms loss gemodel 1.05% 20%"},
}};

// tc accepts any prefix of an option, and tries the options in this order.
constexpr auto netem_options = std::to_array<std::string_view>(
    {"limit", "latency", "delay", "loss", "drop", "seed", "ecn", "reorder", "corrupt", "gap",
     "duplicate", "distribution", "rate", "slot"});

constexpr auto other_qdiscs = std::to_array<std::string_view>(
    {"tbf", "htb", "hfsc", "cbq", "cake", "codel", "fq", "fq_codel", "pie", "red", "sfq", "prio",
     "pfifo", "bfifo", "pfifo_fast", "ingress", "clsact"});

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

[[noreturn]] void refuse_link(std::string_view why) {
  throw UsageError{fmt::format("link: {}", why)};
}

[[noreturn]] void refuse_unknown_word(std::string_view word) {
  std::vector<std::string_view> known{netem_options.begin(), netem_options.end()};
  for (const LinkProfile& profile : profiles) known.push_back(profile.name);
  const std::optional<std::string_view> meant = closest_word(word, known);

  if (meant == word) refuse_link(fmt::format("the profile '{}' must be the first word", word));
  if (meant) {
    refuse_link(fmt::format("unknown word {}; did you mean '{}'?", quote_user_text(word), *meant));
  }
  refuse_link(
      fmt::format("unknown word {}; expected a profile (lan, wifi, bad, awful or bursty) first, or "
                  "one of delay, "
                  "distribution, loss, corrupt, duplicate, reorder, gap, rate, limit and seed",
                  quote_user_text(word)));
}

bool starts_command(std::string_view word) {
  return is_one_of(word, {"sudo", "ip", "tc", "qdisc", "netem"}) || word.ends_with("/tc");
}

// Removes what belongs to the shell: a prompt, comments, continuation backslashes and a final ';'.
std::string without_shell_syntax(std::string_view text) {
  std::string kept;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t end = std::min(rest.find('\n'), rest.size());
    NetemWords line{rest.substr(0, end)};
    rest.remove_prefix(std::min(end + 1, rest.size()));

    for (std::string_view word; !(word = line.take()).empty();) {
      if (kept.empty() && is_one_of(word, {"$", "#"}) && starts_command(line.peek())) continue;
      if (word.starts_with('#')) break;
      if (word.ends_with('\\')) word.remove_suffix(1);
      kept += fmt::format("{} ", word);
    }
  }

  kept.erase(kept.find_last_not_of(" ;") + 1);
  if (kept.empty() && !trim_user_text(text).empty()) {
    refuse_link(
        fmt::format("expected a profile or netem's options, not {}", quote_user_text(text)));
  }
  return kept;
}

[[noreturn]] void refuse_qdisc(std::string_view name) {
  refuse_link(fmt::format(
      "the qdisc {} is not supported, only netem; to limit bandwidth, use rate RATE limit PACKETS",
      quote_user_text(name)));
}

// Anywhere in the text, since a pasted script often adds another qdisc below netem.
void refuse_other_qdiscs(NetemWords words) {
  for (std::string_view word; !(word = words.take()).empty();) {
    if (word == "dev") words.take();
    if (std::ranges::find(other_qdiscs, word) != other_qdiscs.end()) refuse_qdisc(word);
  }
}

// Skips to the options of a tc command, or of a line that `tc qdisc show` printed.
void skip_command(NetemWords& words) {
  if (!starts_command(words.peek())) return;

  // The qdisc's name follows the words that say where it goes.
  bool placed = false;
  for (std::string_view word; (word = words.take()) != "netem";) {
    if (word.empty() || is_one_of(word, {"del", "delete"})) {
      refuse_link("expected a tc command that adds, changes or replaces a netem qdisc");
    }
    const bool has_value = is_one_of(word, {"dev", "parent", "handle"});
    if (placed && !has_value && word != "root") refuse_qdisc(word);
    placed = placed || word == "root" || word == "parent";
    if (has_value) words.take();
  }
  if (words.peek().ends_with(':')) words.take();
  while (is_one_of(words.peek(), {"root", "dev", "parent", "refcnt"})) {
    if (words.take() != "root") words.take();
  }
}

class NetemParser {
 public:
  explicit NetemParser(std::string_view text) : words_{text} {
    refuse_other_qdiscs(words_);
    skip_command(words_);

    const auto profile = std::ranges::find(profiles, words_.peek(), &LinkProfile::name);
    if (profile != profiles.end()) {
      words_.take();
      link = NetemParser{profile->words}.link;
    }
    while (!words_.peek().empty()) read_option();
    check_combination();
  }

  Link link;

 private:
  void read_option() {
    const std::string_view word = words_.take();
    const auto found = std::ranges::find_if(
        netem_options, [word](std::string_view name) { return name.starts_with(word); });
    if (found == netem_options.end()) refuse_unknown_word(word);

    const std::string_view option = *found;
    if (option == "delay" || option == "latency") {
      read_delay();
    } else if (option == "distribution") {
      read_distribution();
    } else if (option == "loss" || option == "drop") {
      read_loss();
    } else if (option == "corrupt") {
      read_chance(option, link.corrupt, link.correlation.corrupt);
    } else if (option == "duplicate") {
      read_chance(option, link.duplicate, link.correlation.duplicate);
    } else if (option == "reorder") {
      read_chance(option, link.reorder, link.correlation.reorder);
    } else if (option == "gap") {
      gap_ = words_.integer(option, 0, max_gap);
      link.gap = std::max(gap_, 1);
    } else if (option == "rate") {
      read_rate();
    } else if (option == "limit") {
      link.limit = words_.integer(option, 1, max_queue_datagrams);
    } else if (option == "seed") {
      link.seed = words_.seed();
    } else if (option == "ecn") {
      refuse_link("'ecn' is not supported, because no ECN marks are simulated; leave it out");
    } else {
      refuse_link("'slot' is not supported; for delivery in bursts, use a trace or a hold event");
    }
  }

  /// `label` is the word that `tc qdisc show` prints before the value.
  double optional_probability(std::string_view what, std::string_view label, double fallback) {
    return words_.consume(label) || words_.number_is_next() ? words_.probability(what) : fallback;
  }

  double optional_correlation(std::string_view of) {
    return words_.number_is_next() ? words_.probability(fmt::format("{}'s correlation", of)) : 0;
  }

  void read_chance(std::string_view what, double& probability, double& correlation) {
    probability = words_.probability(what);
    correlation = optional_correlation(what);
  }

  void read_delay() {
    link.delay = words_.time("delay");
    link.jitter = words_.number_is_next() ? words_.time("jitter") : Duration{};
    link.correlation.delay = optional_correlation("delay");
  }

  void read_distribution() {
    const std::string_view word = words_.take();
    const auto found = std::ranges::find(distribution_names, word);
    if (found == distribution_names.end()) {
      refuse_link(fmt::format("distribution expects one of {}, not {}",
                              fmt::join(distribution_names, ", "),
                              word.empty() ? "nothing" : quote_user_text(word)));
    }
    link.distribution = static_cast<Link::Distribution>(found - distribution_names.begin());
  }

  void read_loss() {
    // The first loss model replaces the profile's. Later ones add to it.
    if (!std::exchange(has_own_loss_, true)) clear_loss(link);

    if (words_.consume("gemodel")) {
      words_.consume("p");
      const double enter = words_.probability("loss gemodel");
      link.bursts = {enter, optional_probability("loss gemodel", "r", 1 - enter)};
      link.loss_in_burst = optional_probability("loss gemodel", "1-h", 1);
      link.loss_between_bursts = optional_probability("loss gemodel", "1-k", 0);
    } else if (words_.consume("state")) {
      words_.consume("p13");
      const double p13 = words_.probability("loss state");
      link.states = {.p13 = p13,
                     .p31 = optional_probability("loss state", "p31", 1 - p13),
                     .p32 = optional_probability("loss state", "p32", 0),
                     .p23 = optional_probability("loss state", "p23", 1),
                     .p14 = optional_probability("loss state", "p14", 0)};
    } else {
      words_.consume("random");
      read_chance("loss", link.loss, link.correlation.loss);
    }
  }

  void read_rate() {
    const auto optional_bytes = [this](std::string_view label, int min) {
      const bool given = words_.consume(label) || words_.number_is_next();
      return given ? words_.integer(fmt::format("rate's {}", label), min, max_overhead_bytes) : 0;
    };
    link.bits_per_second = words_.bits_per_second("rate");
    link.overhead = {.packet = optional_bytes("packetoverhead", -max_overhead_bytes),
                     .cell_size = optional_bytes("cellsize", 0),
                     .cell = optional_bytes("celloverhead", -max_overhead_bytes)};
    // This keeps a datagram's time on the wire within range, even at 1 bit a second.
    if (link.overhead.cell_size > 0 && link.overhead.cell > link.overhead.cell_size) {
      refuse_link("rate's celloverhead must not be larger than its cellsize");
    }
  }

  // tc refuses these too.
  void check_combination() const {
    if (link.reorder > 0 && link.delay + link.jitter == Duration{}) {
      refuse_link("reorder works by letting datagrams skip the delay, so add delay TIME");
    }
    if (gap_ > 0 && link.reorder == 0) {
      refuse_link("gap is the distance between reordered datagrams, so add reorder P%");
    }
    if (link.distribution != Link::Distribution::uniform && link.jitter == Duration{}) {
      refuse_link("distribution is the shape of the jitter, so add delay TIME JITTER");
    }
  }

  NetemWords words_;
  bool has_own_loss_ = false;
  int gap_ = 0;
};

}  // namespace

std::span<const LinkProfile> link_profiles() {
  return profiles;
}

Link parse_link(std::string_view text) {
  if (text.size() > max_text_bytes) {
    refuse_link(fmt::format("expected at most {} bytes, not {}", max_text_bytes, text.size()));
  }
  return NetemParser{without_shell_syntax(ascii_lowercase(text))}.link;
}

}  // namespace tickwire
