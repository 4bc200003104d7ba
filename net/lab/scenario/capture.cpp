// Fits a timeline of links and outages to what a client measured.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "net/lab/report/metrics_table.hpp"
#include "tickwire/scenario.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;
using detail::LinkSample;
using History = std::span<const LinkSample>;

constexpr std::size_t samples_per_second = 1s / LinkSample::length;
constexpr std::size_t samples_per_window = 5 * samples_per_second;
constexpr std::size_t fewest_round_trips = 10;
// The replayed client gets this long to join, before the first outage can strike.
constexpr Duration lead_in = 3s;
// Shorter silences are replayed as random loss.
constexpr Duration shortest_captured_outage = 200ms;
// The chance that random loss alone makes a silence that is taken for a blackout.
constexpr double false_alarm_chance = 0.02;

struct Outage {
  Duration start;
  Duration length;
  /// Datagrams were late, not lost.
  bool held = false;
  /// Ours still got through.
  bool down_only = false;
};

struct Losses {
  double sent = 0;
  double arrived = 0;

  [[nodiscard]] double share() const { return sent > 0 ? std::max(0.0, 1 - arrived / sent) : 0; }

  /// Beyond what chance explains.
  [[nodiscard]] bool differs_from(const Losses& other) const {
    if (sent == 0 || other.sent == 0) return false;
    const double pooled = Losses{sent + other.sent, arrived + other.arrived}.share();
    const double noise = std::sqrt(pooled * (1 - pooled) * (1 / sent + 1 / other.sent));
    return std::abs(share() - other.share()) > 0.02 + 3 * noise;
  }
};

/// A stretch of time over which the link stayed much the same, outages aside.
struct Spell {
  Duration start{};
  std::vector<double> round_trips_ms;
  Losses up;
  Losses down;

  void add(const LinkSample& sample) {
    for (const Duration trip : sample.round_trips) round_trips_ms.push_back(lab::in_ms(trip));
    up = {up.sent + sample.sent_up, up.arrived + sample.arrived_up};
    down = {down.sent + sample.sent_down, down.arrived + sample.arrived_down};
  }

  [[nodiscard]] double delay_ms() const {
    return std::accumulate(round_trips_ms.begin(), round_trips_ms.end(), 0.0) /
           static_cast<double>(2 * round_trips_ms.size());
  }

  /// Two delays that are each uniform within J add up to a variance of 2/3 J squared.
  [[nodiscard]] double jitter_ms() const {
    const double mean = 2 * delay_ms();
    double squares = 0;
    for (const double trip : round_trips_ms) squares += (trip - mean) * (trip - mean);
    return std::min(delay_ms(), std::sqrt(1.5 * squares / round_trips_ms.size()));
  }

  [[nodiscard]] bool differs_from(const Spell& other) const {
    if (round_trips_ms.size() < fewest_round_trips) return false;
    const double margin_ms = 2 + 0.1 * other.delay_ms() + 0.2 * other.jitter_ms();
    return std::abs(delay_ms() - other.delay_ms()) > margin_ms ||
           std::abs(jitter_ms() - other.jitter_ms()) > margin_ms || up.differs_from(other.up) ||
           down.differs_from(other.down);
  }

  [[nodiscard]] std::string link_lines() const {
    const auto words = [this](const Losses& losses) {
      return fmt::format("delay {:.1f}ms {:.1f}ms loss {:.1f}%", delay_ms(), jitter_ms(),
                         100 * losses.share());
    };
    return fmt::format("up = \"{}\"\ndown = \"{}\"\n", words(up), words(down));
  }
};

Duration start_of(std::size_t sample) {
  return LinkSample::length * static_cast<std::int64_t>(sample);
}

History window_at(History history, std::size_t first) {
  return history.subspan(first, std::min(samples_per_window, history.size() - first));
}

template <typename Value>
Value median(std::vector<Value> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

Duration median_round_trip(History history) {
  std::vector<Duration> all;
  for (const LinkSample& sample : history) {
    all.insert(all.end(), sample.round_trips.begin(), sample.round_trips.end());
  }
  if (all.size() < fewest_round_trips) {
    throw Error{"too little of the link has been measured; play for a few seconds first"};
  }
  return median(std::move(all));
}

/// How datagrams came down in an ordinary stretch of the history, which no outage touched.
struct Rhythm {
  explicit Rhythm(History history) {
    std::vector<double> losses;
    std::vector<Duration> gaps;
    for (std::size_t first = 0; first < history.size(); first += samples_per_window) {
      const History window = window_at(history, first);
      Spell spell;
      for (const LinkSample& sample : window) spell.add(sample);
      if (spell.down.sent == 0) continue;
      losses.push_back(spell.down.share());
      gaps.push_back(start_of(window.size()) / static_cast<int>(spell.down.sent));
    }
    if (gaps.empty()) return;

    gap = median(gaps);
    const double datagrams = start_of(history.size()) / gap;
    const double loss = std::clamp(median(losses), 0.001, 0.9);
    const double run = std::log(false_alarm_chance / datagrams) / std::log(loss);
    longest_chance_silence = gap * static_cast<int>(std::ceil(run) + 1);
  }

  Duration gap{};
  Duration longest_chance_silence{};
};

std::vector<Outage> find_outages(History history) {
  const Duration usual = median_round_trip(history);
  const Rhythm rhythm{history};
  std::vector<Outage> outages;

  for (std::size_t i = 0; i < history.size(); ++i) {
    for (const Duration silence : history[i].silences) {
      const bool held = std::ranges::any_of(
          history[i].round_trips, [&](Duration trip) { return trip > usual + silence * 3 / 4; });
      if (silence < shortest_captured_outage || (!held && silence <= rhythm.longest_chance_silence))
        continue;

      // A silence starts at the last arrival, and a blackout's ends only with the next sending.
      const Duration length = silence - std::min(held ? rhythm.gap / 2 : rhythm.gap, silence / 2);
      const Duration end = start_of(i) + LinkSample::length / 2;
      const Duration start = std::max(end - length, Duration{});
      outages.push_back({start, end - start, held});
    }
  }

  // A silence that still lasts has not been listed.
  std::size_t heard = history.size();
  while (heard > 0 && history[heard - 1].arrived_down == 0 &&
         history[heard - 1].round_trips.empty()) {
    --heard;
  }
  if (history.size() - heard > 1) {
    outages.push_back({start_of(heard), start_of(history.size() - heard)});
  }
  return outages;
}

// Counts lag, so the samples just after an outage still carry its losses.
bool is_touched(std::size_t sample, const std::vector<Outage>& outages, Duration lag) {
  return std::ranges::any_of(outages, [&](const Outage& outage) {
    return start_of(sample + 1) > outage.start - LinkSample::length &&
           start_of(sample) < outage.start + outage.length + lag;
  });
}

Duration lag_of_counts(History history) {
  return 2 * LinkSample::length + median_round_trip(history);
}

// A silence is measured on the way down. The server's counts tell what went up meanwhile.
void mark_down_only(History history, std::vector<Outage>& outages) {
  const Duration lag = lag_of_counts(history);
  Spell usual;
  for (std::size_t i = 0; i < history.size(); ++i) {
    if (!is_touched(i, outages, lag)) usual.add(history[i]);
  }

  for (Outage& outage : outages) {
    // The counts for the last moments have not come yet.
    if (outage.held || outage.start + outage.length + lag > start_of(history.size())) continue;
    Spell around;
    Duration watched{};
    for (std::size_t i = 0; i < history.size(); ++i) {
      if (!is_touched(i, {outage}, lag)) continue;
      around.add(history[i]);
      watched += LinkSample::length;
    }
    // Had the uplink been dead too, the loss would have risen by about the outage's share.
    const double if_dead = lab::in_seconds(outage.length) / lab::in_seconds(watched);
    outage.down_only = around.up.share() - usual.up.share() < if_dead / 2;
  }
}

std::vector<Spell> find_spells(History history, const std::vector<Outage>& outages) {
  const Duration lag = lag_of_counts(history);
  const auto add_window = [&](Spell& spell, std::size_t first) {
    for (std::size_t i = first; i < std::min(first + samples_per_window, history.size()); ++i) {
      if (!is_touched(i, outages, lag)) spell.add(history[i]);
    }
  };

  std::vector<Spell> spells(1);
  for (std::size_t first = 0; first < history.size(); first += samples_per_window) {
    Spell window{.start = start_of(first)};
    add_window(window, first);
    if (spells.back().round_trips_ms.size() >= fewest_round_trips &&
        window.differs_from(spells.back())) {
      spells.push_back(std::move(window));
    } else {
      add_window(spells.back(), first);
    }
  }

  // With outages all the way through, only the delay can be told apart from them.
  if (spells.front().round_trips_ms.empty()) {
    spells.front() = {.round_trips_ms = {lab::in_ms(median_round_trip(history))}};
  }
  return spells;
}

std::string event_lines(Duration at, std::string_view action) {
  return fmt::format("\n[[event]]\nat = {:.3f}\ngroup = \"captured\"\ndo = \"{}\"\n",
                     lab::in_seconds(lead_in + at), action);
}

}  // namespace

std::string capture_scenario(const LinkHistory& history, std::string_view behaviour) {
  std::vector<Outage> outages = find_outages(history);
  mark_down_only(history, outages);
  const std::vector<Spell> spells = find_spells(history, outages);
  const std::string plays = behaviour.empty() ? "" : fmt::format("behaviour = {:?}\n", behaviour);

  std::string text = fmt::format(
      "# A link as one client measured it. The round trip is split evenly between the directions.\n"
      "format = 1\nseconds = {}\n\n"
      "[[group]]\nname = \"captured\"\nclients = 1\n{}{}\n"
      "# Someone to watch.\n[[group]]\nname = \"others\"\nclients = 3\n{}link = \"lan\"\n",
      lab::in_seconds(lead_in + start_of(history.size())), plays, spells.front().link_lines(),
      plays);

  std::multimap<Duration, std::string> events;
  for (const Spell& spell : std::span{spells}.subspan(1)) {
    events.emplace(spell.start, event_lines(spell.start, "link") + spell.link_lines());
  }
  for (const auto& [start, length, held, down_only] : outages) {
    if (down_only) {
      const Duration end = start + length;
      const auto spell = std::prev(std::ranges::upper_bound(spells, end, {}, &Spell::start));
      events.emplace(start, event_lines(start, "link") + "down = \"loss 100%\"\n");
      events.emplace(end, event_lines(end, "link") + spell->link_lines());
    } else {
      events.emplace(start, event_lines(start, held ? "hold" : "blackout") +
                                fmt::format("seconds = {:.3f}\n", lab::in_seconds(length)));
    }
  }
  for (const auto& [at, lines] : events) text += lines;
  return text;
}

}  // namespace tickwire
