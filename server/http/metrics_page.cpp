#include "server/http/metrics_page.hpp"

#include <prometheus/text_serializer.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <utility>
#include <vector>

namespace hosting {
namespace {

using prometheus::MetricType;
using Labels = std::vector<prometheus::ClientMetric::Label>;
using Seconds = std::chrono::duration<double>;

struct Sample {
  template <typename Number>
  Sample(Number number, Labels labels = {}) {
    metric.label = std::move(labels);
    metric.counter.value = metric.gauge.value = static_cast<double>(number);
  }

  prometheus::ClientMetric metric;
};

class Families {
 public:
  void counter(const std::string& name, const char* help, const std::vector<Sample>& samples) {
    add(name + "_total", help, MetricType::Counter, samples);
  }
  void gauge(const std::string& name, const char* help, const std::vector<Sample>& samples) {
    add(name, help, MetricType::Gauge, samples);
  }
  void histogram(const std::string& name, const char* help, const prometheus::ClientMetric& seen) {
    add(name, help, MetricType::Histogram, {});
    all_.back().metric = {seen};
  }

  [[nodiscard]] std::string text() const { return prometheus::TextSerializer{}.Serialize(all_); }

 private:
  void add(const std::string& name, const char* help, MetricType type,
           const std::vector<Sample>& samples) {
    all_.push_back({"tickwire_" + name, help, type});
    for (const Sample& sample : samples) all_.back().metric.push_back(sample.metric);
  }

  std::vector<prometheus::MetricFamily> all_;
};

// The median and the worst of the players in play. With nobody there, there is no such figure.
template <typename Measure>
std::vector<Sample> over_players(const Vitals& vitals, Measure measure) {
  std::vector<double> values;
  for (const Vitals::Player& player : vitals.players) {
    if (!player.connection.away) values.push_back(measure(player.connection));
  }
  if (values.empty()) return {};

  std::ranges::sort(values);
  return {{values[values.size() / 2], {{"player", "median"}}},
          {values.back(), {{"player", "worst"}}}};
}

void add_pace(Families& out, const tickwire::ServerStats& stats) {
  out.counter("dropped_ticks", "Ticks that a stall of the server left out.", {stats.dropped_ticks});
  out.gauge("snapshots_per_second", "Snapshots for each client; fewer under overload.",
            {stats.snapshots_per_second});
  out.counter("shed_snapshots", "Snapshots that overload left out.", {stats.shed_snapshots});
}

void add_players(Families& out, const Vitals& vitals) {
  const auto in = [&](cubes::Land land) {
    const auto there = [land](const auto& one) { return one.land == land && !one.connection.away; };
    return Sample{std::ranges::count_if(vitals.players, there),
                  {{"land", std::string{word_for(land)}}}};
  };
  const auto away = [](const auto& one) { return one.connection.away; };

  out.gauge("players", "Players in play.", {in(cubes::Land::meadows), in(cubes::Land::ashlands)});
  out.gauge("away_players", "Players who fell silent and may still resume.",
            {std::ranges::count_if(vitals.players, away)});
  out.gauge("max_players", "The most players that the server admits.", {vitals.max_players});
  out.counter(
      "chat_lines", "Chat lines from players.",
      {{vitals.chat.said, {{"outcome", "said"}}}, {vitals.chat.refused, {{"outcome", "refused"}}}});
}

void add_traffic(Families& out, const tickwire::ServerStats& stats) {
  out.counter("sent_bytes", "UDP payload sent.", {stats.bytes_sent});
  out.counter("received_bytes", "UDP payload received.", {stats.bytes_received});
  out.counter("sent_datagrams", "UDP datagrams sent.", {stats.datagrams_sent});
  out.counter("received_datagrams", "UDP datagrams received.", {stats.datagrams_received});
  out.counter("send_errors", "Datagrams that the system would not send.", {stats.send_errors});
}

void add_links(Families& out, const Vitals& vitals) {
  out.gauge(
      "round_trip_seconds", "A player's round trip.",
      over_players(vitals, [](const auto& link) { return Seconds{link.round_trip}.count(); }));
  out.gauge("up_loss_ratio", "The share of a player's datagrams lost on the way to the server.",
            over_players(vitals, [](const auto& link) { return link.loss_up; }));
  out.gauge("down_loss_ratio", "The share of datagrams lost on the way to a player.",
            over_players(vitals, [](const auto& link) { return link.loss_down; }));
}

void add_commands(Families& out, const tickwire::CommandCounts& commands) {
  out.counter(
      "commands", "Commands from clients.",
      {{commands.applied, {{"outcome", "applied"}}}, {commands.skipped, {{"outcome", "skipped"}}}});
  out.counter("client_ticks", "Ticks, summed over the clients in play.", {commands.ticks});
  out.counter("starved_client_ticks", "Those of them on which the client had no command.",
              {commands.starved_ticks});
}

void add_refusals(Families& out, const tickwire::RefusalCounts& refusals) {
  // Named one by one, so that a new reason does not compile until it is listed.
  const auto [full, version, game, no_password, password, guesses, expired, bad, by_game] =
      refusals;
  out.counter("refusals", "Connections that were turned away.",
              {{full, {{"reason", "full"}}},
               {version, {{"reason", "wrong_version"}}},
               {game, {{"reason", "wrong_game"}}},
               {no_password, {{"reason", "needs_password"}}},
               {password, {{"reason", "wrong_password"}}},
               {guesses, {{"reason", "too_many_guesses"}}},
               {expired, {{"reason", "expired"}}},
               {bad, {{"reason", "bad_message"}}},
               {by_game, {{"reason", "by_game"}}}});
}

}  // namespace

Page metrics_page(const Vitals& vitals, const prometheus::ClientMetric& tick_seconds) {
  Families out;
  out.histogram("tick_seconds", "The time that a tick takes, sending included.", tick_seconds);
  add_pace(out, vitals.stats);
  add_players(out, vitals);
  add_traffic(out, vitals.stats);
  add_links(out, vitals);
  add_commands(out, vitals.stats.commands);
  add_refusals(out, vitals.stats.refusals);
  if (vitals.save_age) {
    out.gauge("save_age_seconds", "How much play a crash would lose now.",
              {Seconds{*vitals.save_age}.count()});
  }
  return {.type = "text/plain; version=0.0.4; charset=utf-8", .body = out.text()};
}

}  // namespace hosting
