// The window's connection to a real server on loopback, its chat log and its link graphs.
#include <doctest/doctest.h>

#include <map>

#include "client/session/hellos.hpp"
#include "client/session/link_graphs.hpp"
#include "client/session/world_view.hpp"
#include "net/testing/eventually.hpp"
#include "server/hosted_game.hpp"

using namespace client;
using namespace std::chrono_literals;
using tickwire::testing::eventually;

namespace {

/// A connection to a server on loopback. The view is refreshed only when a test calls `frame`.
struct JoinedWindow {
  hosting::HostedGame game{{.network = {.bind = tickwire::parse_bind_address("127.0.0.1")},
                            .game = {.mode = cubes::Mode::sandbox, .size = 36}}};
  Connection connection{{.server = {{"127.0.0.1", game.local_address().port}}, .player = {"Ada"}}};
  WorldView view;

  JoinedWindow() {
    REQUIRE(eventually([&] { return frame().seats.size() == 1; }));
  }

  const WorldView& frame() {
    connection.with([&](auto& shared) { view.refresh(shared, 0); });
    return view;
  }
};

}  // namespace

TEST_CASE_FIXTURE(JoinedWindow, "the connection keeps running while no frame is drawn") {
  const auto commands = [&] {
    return connection.with([](auto& shared) { return shared.client->stats().commands_sent; });
  };
  const auto before = commands();
  connection.with([](auto& shared) { shared.client->send({"still here"}); });

  REQUIRE(eventually([&] { return commands() > before + 30; }));
  CHECK(eventually([&] {
    const auto& lines = frame().chat.entries();
    return !lines.empty() && lines.back().text == "Ada: still here";
  }));
}

TEST_CASE_FIXTURE(JoinedWindow, "leaving gives no reason, and frees the seat") {
  connection.leave();

  REQUIRE(eventually([&] { return connection.result() && game.players() == 0; }));
  CHECK(connection.result()->reason.empty());
}

TEST_CASE_FIXTURE(JoinedWindow, "a shutdown's reason reaches the user") {
  game.stop("time for dinner");

  REQUIRE(eventually([&] { return connection.result().has_value(); }));
  CHECK(connection.result()->reason.c_str() == doctest::Contains("time for dinner"));
  CHECK(connection.result()->cause == tickwire::Ending::Reason::shutdown);
  CHECK_FALSE(connection.result()->had_partner);
}

TEST_CASE_FIXTURE(JoinedWindow, "a partner joins at once, and is reported when the game ends") {
  Connection pair{{.server = {{"127.0.0.1", game.local_address().port}},
                   .player = player_hello({.name = "Bo", .colour = 7}),
                   .partner = partner_hello({.partner_name = "Cy", .partner_colour = 99}, "Bo")}};
  REQUIRE(eventually([&] { return frame().roster.size() == 3; }));
  std::map<std::string, int> colours;
  for (const auto& entry : view.roster.ranking()) colours[entry.name] = entry.colour;
  CHECK(colours["Bo"] == 7);
  CHECK(colours["Cy"] == 99);

  REQUIRE(
      eventually([&] { return pair.with([](auto& own) { return own.client->seats(); }) == 2; }));
  game.stop("");
  REQUIRE(eventually([&] { return pair.result().has_value(); }));
  CHECK(pair.result()->had_partner);
}

TEST_CASE("a connection proves its password, and only to the expected key") {
  using enum tickwire::Ending::Reason;
  const hosting::HostedGame game{
      {.network = {.bind = tickwire::parse_bind_address("127.0.0.1"), .password = "open sesame"},
       .game = {.size = 32}}};
  const auto join_options = [&](const char* password, const std::string& fingerprint) {
    return JoinOptions{.server = {{"127.0.0.1", game.local_address().port}, password, fingerprint}};
  };
  const auto refusal = [&](const char* password, const std::string& fingerprint) {
    Connection refused{join_options(password, fingerprint)};
    REQUIRE(eventually([&] { return refused.result().has_value(); }));
    return *refused.result();
  };

  CHECK(refusal("", "").cause == needs_password);
  CHECK(refusal("open barley", "").cause == wrong_password);
  const ConnectionResult other_key = refusal("open sesame", std::string(32, '0'));
  CHECK(other_key.cause == wrong_server_key);

  const Connection admitted{join_options("open sesame", other_key.security.value().fingerprint)};
  CHECK(eventually([&] { return game.players() == 1; }));
}

TEST_CASE("the chat keeps the last 100 lines") {
  ChatLog log;
  for (int i = 1; i <= 130; ++i) log.add({.name = "Ada", .text = std::to_string(i)}, 0);

  CHECK(log.entries().size() == 100);
  CHECK(log.entries().front().text == "Ada: 31");
  CHECK(log.entries().back().text == "Ada: 130");
}

TEST_CASE("the graphs turn totals into rates, whatever the frame time") {
  LinkGraphs graphs;
  graphs.record({.corrections = 5, .bytes_sent = 9000}, 10);
  graphs.record({.corrections = 6, .bytes_sent = 9100}, 10.1F);
  graphs.record({.corrections = 8, .bytes_sent = 15000, .round_trip = 40ms, .loss_down = 0.25}, 12);

  CHECK(graphs.up_kilobytes_s.back() == 3);
  CHECK(graphs.corrections.back() == 3);
  CHECK(graphs.round_trip_ms.back() == 40);
  CHECK(graphs.loss_down_percent.back() == 25);
}
