#include <doctest/doctest.h>

#include <chrono>
#include <string>

#include "server/http/monitor.hpp"
#include "server/http/pages.hpp"
#include "server/http/stats_exchange.hpp"

using namespace std::chrono_literals;
using hosting::GameStats;

namespace {

GameStats::PlayerStats player(const std::string& name, cubes::Land land,
                              tickwire::ConnectionStats link) {
  return {{.id = tickwire::EntityId{7}, .name = name, .land = land, .at = {1440, 9, 240}}, link};
}

}  // namespace

TEST_CASE("/healthz fails while ticks have stopped, and only then") {
  hosting::Monitor monitor{tickwire::parse_bind_address("127.0.0.1"), [] { return GameStats{}; }};
  const tickwire::Time now = std::chrono::steady_clock::now();

  monitor.record_tick(now - 3s, now - 3s);
  CHECK(monitor.health().status == 503);
  CHECK(monitor.health().body.starts_with("no tick for "));

  monitor.record_tick(now, now + 1h);
  CHECK(monitor.health().status == 200);
}

TEST_CASE("stats are copied only on request, and a request during a stall gets the last copy") {
  tickwire::Tick copies = 0;
  hosting::StatsExchange exchange{[&] { return GameStats{.server = {.tick = ++copies}}; }};
  exchange.publish_if_requested();
  CHECK(copies == 1);

  CHECK(exchange.request()->server.tick == 1);

  exchange.publish_if_requested();
  exchange.publish_if_requested();
  CHECK(copies == 2);
  CHECK(exchange.request()->server.tick == 2);
}

TEST_CASE("/status gives positions in tiles, and omits players who are away") {
  const GameStats stats{.game = {.name = "a \"b\""},
                        .server = {.tick = 12},
                        .players = {player("Zoë", cubes::Land::ashlands, {.round_trip = 1500us}),
                                    player("Gone", cubes::Land::meadows, {.away = true})}};

  CHECK(hosting::status_page(stats).body ==
        R"({"name":"a \"b\"","mode":"coop","tick":12,"players":[)"
        R"({"id":7,"name":"Zoë","land":"ashlands","x":1.5,"z":0.25,"rtt_ms":1.5,)"
        R"("encrypted":false}]})"
        "\n");
}

TEST_CASE("each count reaches /metrics under its own name") {
  const GameStats stats{
      .server = {.dropped_ticks = 1,
                 .commands = {.applied = 2, .skipped = 3, .ticks = 4, .starved_ticks = 5},
                 .refusals = {.wrong_password = 6, .too_many_guesses = 7, .by_game = 8},
                 .shed_snapshots = 9,
                 .bytes_sent = 123'456'789'012,
                 .bytes_received = 11,
                 .datagrams_sent = 12,
                 .datagrams_received = 13},
      .chat = {.said = 14, .refused = 15},
      .players = {player("A", cubes::Land::meadows, {.round_trip = 3s, .loss_up = 0.5}),
                  player("B", cubes::Land::ashlands, {.round_trip = 1s, .loss_down = 0.25}),
                  player("C", cubes::Land::ashlands, {.round_trip = 2s}),
                  player("D", cubes::Land::meadows, {.away = true, .round_trip = 9s})},
      .save_age = 1500ms};
  const std::string page = hosting::metrics_page(stats, {}).body;

  for (const std::string line : {
           "dropped_ticks_total 1",
           R"(commands_total{outcome="applied"} 2)",
           R"(commands_total{outcome="skipped"} 3)",
           "client_ticks_total 4",
           "starved_client_ticks_total 5",
           R"(refusals_total{reason="wrong_password"} 6)",
           R"(refusals_total{reason="too_many_guesses"} 7)",
           R"(refusals_total{reason="by_game"} 8)",
           "shed_snapshots_total 9",
           "sent_bytes_total 123456789012",
           "received_bytes_total 11",
           "sent_datagrams_total 12",
           "received_datagrams_total 13",
           R"(chat_lines_total{outcome="said"} 14)",
           R"(chat_lines_total{outcome="refused"} 15)",
           R"(players{land="meadows"} 1)",
           R"(players{land="ashlands"} 2)",
           "away_players 1",
           R"(round_trip_seconds{player="median"} 2)",
           R"(round_trip_seconds{player="worst"} 3)",
           R"(up_loss_ratio{player="worst"} 0.5)",
           R"(down_loss_ratio{player="worst"} 0.25)",
           "save_age_seconds 1.5",
       }) {
    CAPTURE(line);
    CHECK(page.find("\ntickwire_" + line + "\n") != std::string::npos);
  }
}
