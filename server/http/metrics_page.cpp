// The /metrics page.
#include <prometheus/text_serializer.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "net/base/ticks.hpp"
#include "server/http/pages.hpp"

namespace hosting {
namespace {

using prometheus::MetricType;
using Labels = std::vector<prometheus::ClientMetric::Label>;
using tickwire::in_seconds;

struct MetricSample {
  template <typename Number>
  MetricSample(Number number, Labels labels = {}) {
    metric.label = std::move(labels);
    metric.counter.value = metric.gauge.value = static_cast<double>(number);
  }

  prometheus::ClientMetric metric;
};

class MetricFamilies {
 public:
  void counter(const std::string& name, const char* help,
               const std::vector<MetricSample>& samples) {
    add(name + "_total", help, MetricType::Counter, samples);
  }
  void gauge(const std::string& name, const char* help, const std::vector<MetricSample>& samples) {
    add(name, help, MetricType::Gauge, samples);
  }
  void histogram(const std::string& name, const char* help,
                 const prometheus::ClientMetric& metric) {
    add(name, help, MetricType::Histogram, {});
    families_.back().metric = {metric};
  }

  [[nodiscard]] std::string text() const {
    return prometheus::TextSerializer{}.Serialize(families_);
  }

 private:
  void add(const std::string& name, const char* help, MetricType type,
           const std::vector<MetricSample>& samples) {
    families_.push_back({"tickwire_" + name, help, type});
    for (const MetricSample& sample : samples) families_.back().metric.push_back(sample.metric);
  }

  std::vector<prometheus::MetricFamily> families_;
};

// The median and the worst value among players who are neither away nor bots. Empty if there are
// none.
template <typename Measure>
std::vector<MetricSample> median_and_worst(const GameStats& stats, Measure measure) {
  std::vector<double> values;
  for (const GameStats::PlayerStats& player : stats.players) {
    const tickwire::ConnectionStats& link = player.connection;
    if (!link.away && !link.bot) values.push_back(measure(link));
  }
  if (values.empty()) return {};

  std::ranges::sort(values);
  return {{values[values.size() / 2], {{"player", "median"}}},
          {values.back(), {{"player", "worst"}}}};
}

void add_overload(MetricFamilies& out, const tickwire::ServerStats& server) {
  out.counter("dropped_ticks", "Ticks skipped because the server stalled.", {server.dropped_ticks});
  out.gauge("snapshots_per_second", "The snapshot rate per client, which falls under overload.",
            {server.snapshots_per_second});
  out.counter("shed_snapshots", "Snapshots skipped because of overload.", {server.shed_snapshots});
}

void add_players(MetricFamilies& out, const GameStats& stats) {
  const auto players_in = [&](cubes::Land land) {
    const auto is_there = [land](const auto& player) {
      return player.land == land && !player.connection.away;
    };
    return MetricSample{std::ranges::count_if(stats.players, is_there),
                        {{"land", std::string{land_name(land)}}}};
  };
  const auto away = [](const auto& player) { return player.connection.away; };
  const auto unencrypted = [](const auto& player) {
    return !player.connection.away && player.is_unencrypted();
  };
  const auto bot = [](const auto& player) { return player.connection.bot; };

  out.gauge("players", "Connected players.",
            {players_in(cubes::Land::meadows), players_in(cubes::Land::ashlands),
             players_in(cubes::Land::pitch)});
  out.gauge("away_players", "Players who stopped responding and may still resume.",
            {std::ranges::count_if(stats.players, away)});
  out.gauge("unencrypted_players", "Connected players who use protocol 1.",
            {std::ranges::count_if(stats.players, unencrypted)});
  out.gauge("max_players", "The player limit.", {stats.max_players});
  out.gauge("bots", "Players that the server runs itself.",
            {std::ranges::count_if(stats.players, bot)});
  out.gauge("spectators", "Clients that watch the game.", {stats.server.spectators});
  out.gauge("max_spectators", "The spectator limit.", {stats.max_spectators});
  out.counter(
      "chat_lines", "Chat lines from players.",
      {{stats.chat.said, {{"outcome", "said"}}}, {stats.chat.refused, {{"outcome", "refused"}}}});
}

void add_traffic(MetricFamilies& out, const tickwire::ServerStats& server) {
  out.counter("sent_bytes", "UDP payload sent.", {server.bytes_sent});
  out.counter("received_bytes", "UDP payload received.", {server.bytes_received});
  out.counter("sent_datagrams", "UDP datagrams sent.", {server.datagrams_sent});
  out.counter("received_datagrams", "UDP datagrams received.", {server.datagrams_received});
  out.counter("send_errors", "Datagrams that the operating system failed to send.",
              {server.send_errors});
}

void add_links(MetricFamilies& out, const GameStats& stats) {
  out.gauge("round_trip_seconds", "Round-trip time, for the median and the worst player.",
            median_and_worst(stats, [](const auto& link) { return in_seconds(link.round_trip); }));
  out.gauge("up_loss_ratio", "The fraction of a player's datagrams lost on the way to the server.",
            median_and_worst(stats, [](const auto& link) { return link.loss_up; }));
  out.gauge("down_loss_ratio", "The fraction of datagrams lost on the way to a player.",
            median_and_worst(stats, [](const auto& link) { return link.loss_down; }));
}

void add_commands(MetricFamilies& out, const tickwire::CommandCounts& commands) {
  out.counter(
      "commands", "Commands from clients.",
      {{commands.applied, {{"outcome", "applied"}}}, {commands.skipped, {{"outcome", "skipped"}}}});
  out.counter("client_ticks", "Ticks, summed over the connected clients.", {commands.ticks});
  out.counter("starved_client_ticks", "Client ticks on which no command was available.",
              {commands.starved_ticks});
}

void add_refusals(MetricFamilies& out, const tickwire::RefusalCounts& refusals) {
  // The structured binding stops compiling when a reason is added, until it is listed here.
  const auto [full, version, game, no_password, password, guesses, expired, bad, by_game] =
      refusals;
  out.counter("refusals", "Connections that were refused.",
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

Page metrics_page(const GameStats& stats, const prometheus::ClientMetric& tick_seconds) {
  MetricFamilies out;
  out.histogram("tick_seconds", "The duration of a tick, including sending.", tick_seconds);
  add_overload(out, stats.server);
  add_players(out, stats);
  add_traffic(out, stats.server);
  add_links(out, stats);
  add_commands(out, stats.server.commands);
  add_refusals(out, stats.server.refusals);
  if (!stats.record_file.empty()) {
    out.gauge("recording", "1 while the replay is being written, and 0 once that has failed.",
              {stats.recording_failure ? 0 : 1});
  }
  if (stats.save_age) {
    out.gauge("save_age_seconds", "The age of the saved state: how much play a crash would lose.",
              {in_seconds(*stats.save_age)});
  }
  return {.type = "text/plain; version=0.0.4; charset=utf-8", .body = out.text()};
}

}  // namespace hosting
