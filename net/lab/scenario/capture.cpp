// Turns a client's link history into a scenario with similar delay, loss and outages.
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
constexpr std::size_t min_round_trips = 10;
// The replayed client gets this long to join before the first outage.
constexpr Duration lead_in = 3s;
// Shorter silences are replayed as random loss.
constexpr Duration min_captured_outage = 200ms;
// The accepted probability that a silence caused by random loss is mistaken for a blackout.
constexpr double false_outage_probability = 0.02;

struct Outage {
  Duration start;
  Duration length;
  /// Datagrams were late, not lost.
  bool held = false;
  /// The client's datagrams still reached the server.
  bool down_only = false;
};

struct LossCounts {
  double sent = 0;
  double arrived = 0;

  [[nodiscard]] double rate() const { return sent > 0 ? std::max(0.0, 1 - arrived / sent) : 0; }

  /// Whether the loss rates differ by more than sampling noise explains.
  [[nodiscard]] bool differs_from(const LossCounts& other) const {
    if (sent == 0 || other.sent == 0) return false;
    const double pooled = LossCounts{sent + other.sent, arrived + other.arrived}.rate();
    const double noise = std::sqrt(pooled * (1 - pooled) * (1 / sent + 1 / other.sent));
    return std::abs(rate() - other.rate()) > 0.02 + 3 * noise;
  }
};

/// A period in which the link stayed about the same, apart from outages.
struct LinkSegment {
  Duration start{};
  std::vector<double> round_trips_ms;
  LossCounts up;
  LossCounts down;

  void add(const LinkSample& sample) {
    for (const Duration trip : sample.round_trips) round_trips_ms.push_back(in_ms(trip));
    up = {up.sent + sample.sent_up, up.arrived + sample.arrived_up};
    down = {down.sent + sample.sent_down, down.arrived + sample.arrived_down};
  }

  [[nodiscard]] double delay_ms() const {
    return std::accumulate(round_trips_ms.begin(), round_trips_ms.end(), 0.0) /
           static_cast<double>(2 * round_trips_ms.size());
  }

  /// A round trip is two delays, each uniform within the jitter J, so its variance is 2/3 J
  /// squared.
  [[nodiscard]] double jitter_ms() const {
    const double mean = 2 * delay_ms();
    double squares = 0;
    for (const double trip : round_trips_ms) squares += (trip - mean) * (trip - mean);
    return std::min(delay_ms(), std::sqrt(1.5 * squares / round_trips_ms.size()));
  }

  [[nodiscard]] bool differs_from(const LinkSegment& other) const {
    if (round_trips_ms.size() < min_round_trips) return false;
    const double margin_ms = 2 + 0.1 * other.delay_ms() + 0.2 * other.jitter_ms();
    return std::abs(delay_ms() - other.delay_ms()) > margin_ms ||
           std::abs(jitter_ms() - other.jitter_ms()) > margin_ms || up.differs_from(other.up) ||
           down.differs_from(other.down);
  }

  [[nodiscard]] std::string link_lines() const {
    const auto words = [this](const LossCounts& losses) {
      return fmt::format("delay {:.1f}ms {:.1f}ms loss {:.1f}%", delay_ms(), jitter_ms(),
                         100 * losses.rate());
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
  if (all.size() < min_round_trips) {
    throw Error{"too little of the link has been measured; play for a few seconds first"};
  }
  return median(std::move(all));
}

/// The typical gap between received datagrams, and the longest silence that random loss explains.
/// Medians keep outages from affecting them.
struct DownlinkPattern {
  explicit DownlinkPattern(History history) {
    std::vector<double> losses;
    std::vector<Duration> gaps;
    for (std::size_t first = 0; first < history.size(); first += samples_per_window) {
      const History window = window_at(history, first);
      LinkSegment segment;
      for (const LinkSample& sample : window) segment.add(sample);
      if (segment.down.sent == 0) continue;
      losses.push_back(segment.down.rate());
      gaps.push_back(start_of(window.size()) / static_cast<int>(segment.down.sent));
    }
    if (gaps.empty()) return;

    gap = median(gaps);
    const double datagrams = start_of(history.size()) / gap;
    const double loss = std::clamp(median(losses), 0.001, 0.9);
    const double run = std::log(false_outage_probability / datagrams) / std::log(loss);
    max_random_silence = gap * static_cast<int>(std::ceil(run) + 1);
  }

  Duration gap{};
  Duration max_random_silence{};
};

std::vector<Outage> find_outages(History history) {
  const Duration typical = median_round_trip(history);
  const DownlinkPattern pattern{history};
  std::vector<Outage> outages;

  for (std::size_t i = 0; i < history.size(); ++i) {
    for (const Duration silence : history[i].silences) {
      const bool held = std::ranges::any_of(
          history[i].round_trips, [&](Duration trip) { return trip > typical + silence * 3 / 4; });
      if (silence < min_captured_outage || (!held && silence <= pattern.max_random_silence))
        continue;

      // A silence is longer than its outage: it starts at the last arrival, and after a blackout it
      // lasts until the server next sends.
      const Duration length = silence - std::min(held ? pattern.gap / 2 : pattern.gap, silence / 2);
      const Duration end = start_of(i) + LinkSample::length / 2;
      const Duration start = std::max(end - length, Duration{});
      outages.push_back({start, end - start, held});
    }
  }

  // The history does not list a silence that is still going on.
  std::size_t silence_start = history.size();
  while (silence_start > 0 && history[silence_start - 1].arrived_down == 0 &&
         history[silence_start - 1].round_trips.empty()) {
    --silence_start;
  }
  if (history.size() - silence_start > 1) {
    outages.push_back({start_of(silence_start), start_of(history.size() - silence_start)});
  }
  return outages;
}

// The counters lag, so the samples just after an outage still include its losses.
bool is_affected(std::size_t sample, const std::vector<Outage>& outages, Duration lag) {
  return std::ranges::any_of(outages, [&](const Outage& outage) {
    return start_of(sample + 1) > outage.start - LinkSample::length &&
           start_of(sample) < outage.start + outage.length + lag;
  });
}

Duration counter_lag(History history) {
  return 2 * LinkSample::length + median_round_trip(history);
}

// Silences are measured on the downlink. The server's counters show whether the uplink was cut too.
void mark_down_only(History history, std::vector<Outage>& outages) {
  const Duration lag = counter_lag(history);
  LinkSegment typical;
  for (std::size_t i = 0; i < history.size(); ++i) {
    if (!is_affected(i, outages, lag)) typical.add(history[i]);
  }

  for (Outage& outage : outages) {
    // The server's counters for the end of the history have not arrived yet.
    if (outage.held || outage.start + outage.length + lag > start_of(history.size())) continue;
    LinkSegment around;
    Duration affected_time{};
    for (std::size_t i = 0; i < history.size(); ++i) {
      if (!is_affected(i, {outage}, lag)) continue;
      around.add(history[i]);
      affected_time += LinkSample::length;
    }
    // Had the uplink been dead too, the loss would have risen by about the outage's share.
    const double loss_if_both_ways = in_seconds(outage.length) / in_seconds(affected_time);
    outage.down_only = around.up.rate() - typical.up.rate() < loss_if_both_ways / 2;
  }
}

std::vector<LinkSegment> find_segments(History history, const std::vector<Outage>& outages) {
  const Duration lag = counter_lag(history);
  const auto add_window = [&](LinkSegment& segment, std::size_t first) {
    for (std::size_t i = first; i < std::min(first + samples_per_window, history.size()); ++i) {
      if (!is_affected(i, outages, lag)) segment.add(history[i]);
    }
  };

  std::vector<LinkSegment> segments(1);
  for (std::size_t first = 0; first < history.size(); first += samples_per_window) {
    LinkSegment window{.start = start_of(first)};
    add_window(window, first);
    if (segments.back().round_trips_ms.size() >= min_round_trips &&
        window.differs_from(segments.back())) {
      segments.push_back(std::move(window));
    } else {
      add_window(segments.back(), first);
    }
  }

  // If outages affect every sample, only the delay can be estimated.
  if (segments.front().round_trips_ms.empty()) {
    segments.front() = {.round_trips_ms = {in_ms(median_round_trip(history))}};
  }
  return segments;
}

std::string event_lines(Duration at, std::string_view action) {
  return fmt::format("\n[[event]]\nat = {:.3f}\ngroup = \"captured\"\ndo = \"{}\"\n",
                     in_seconds(lead_in + at), action);
}

}  // namespace

std::string capture_scenario(const LinkHistory& history, std::string_view behaviour) {
  std::vector<Outage> outages = find_outages(history);
  mark_down_only(history, outages);
  const std::vector<LinkSegment> segments = find_segments(history, outages);
  const std::string behaviour_line =
      behaviour.empty() ? "" : fmt::format("behaviour = {:?}\n", behaviour);

  std::string text = fmt::format(
      "# A link as one client measured it. The round trip is split evenly between the directions.\n"
      "format = 1\nseconds = {}\n\n"
      "[[group]]\nname = \"captured\"\nclients = 1\n{}{}\n"
      "# Other players, so that the captured client has something in view.\n[[group]]\nname = "
      "\"others\"\nclients = 3\n{}link = \"lan\"\n",
      in_seconds(lead_in + start_of(history.size())), behaviour_line, segments.front().link_lines(),
      behaviour_line);

  std::multimap<Duration, std::string> events;
  for (const LinkSegment& segment : std::span{segments}.subspan(1)) {
    events.emplace(segment.start, event_lines(segment.start, "link") + segment.link_lines());
  }
  for (const auto& [start, length, held, down_only] : outages) {
    if (down_only) {
      const Duration end = start + length;
      const auto segment =
          std::prev(std::ranges::upper_bound(segments, end, {}, &LinkSegment::start));
      events.emplace(start, event_lines(start, "link") + "down = \"loss 100%\"\n");
      events.emplace(end, event_lines(end, "link") + segment->link_lines());
    } else {
      events.emplace(start, event_lines(start, held ? "hold" : "blackout") +
                                fmt::format("seconds = {:.3f}\n", in_seconds(length)));
    }
  }
  for (const auto& [at, lines] : events) text += lines;
  return text;
}

}  // namespace tickwire
