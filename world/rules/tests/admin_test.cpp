// The host's commands: listing players, notices, kicks, bans and restarts.
#include "world/rules/admin.hpp"

#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

using doctest::Contains;
using tickwire::ClientState;
using tickwire::UsageError;

bool was_told(const Guest& guest, std::string_view text) {
  return guest.client.state() == ClientState::ended &&
         guest.client.ending().text.find(text) != std::string::npos;
}

TEST_CASE_FIXTURE(TestGame, "the host sees who plays and where, and what was said") {
  Guest& ada = join_at(field);
  join_at(field, "Bo", Land::ashlands).frozen = true;
  try_join("Cy", 3);

  for (const char* line : {"hello", "/w Cy psst", "/who", " "}) ada.client.send({line});
  run(1s);
  CHECK(admin.chat_counts().said == 2);
  CHECK(admin.chat_counts().refused == 1);

  run(13s);
  const std::vector<PlayerInfo> players = admin.players();
  REQUIRE(players.size() == 3);
  CHECK(players[0].name == "Ada");
  CHECK(tile_at(players[0].at) == field);
  CHECK_FALSE(players[0].key);
  CHECK(players[1].score.away);
  CHECK(players[2].key == key_of(3));
  CHECK_FALSE(players[2].saved);
}

TEST_CASE_FIXTURE(TestGame,
                  "the host's banner reaches everyone, cleaned, and a bad one is refused") {
  Guest& ada = join();

  CHECK(admin.say(" back\tsoon\r") == "[server] back soon");
  for (const std::string& bad : {std::string{" "}, std::string{"\xff"}, std::string(192, 'x')}) {
    CHECK_THROWS_AS(admin.say(bad), UsageError);
  }
  run(200ms);

  CHECK(std::ranges::count(chat_lines(ada, ChatChannel::banner), "[server] back soon") == 1);
}

TEST_CASE_FIXTURE(TestGame, "a kicked player is told why, and can rejoin") {
  Guest& ada = try_join("Ada", 1);
  Guest& bo = join("Bo");

  CHECK_THROWS_WITH_AS(admin.kick("Cy"), "nobody here is called Cy", UsageError);
  CHECK(admin.kick("ADA", "too loud") == "Ada");
  run(1s);

  CHECK(was_told(ada, "too loud"));
  CHECK(bo.client.state() == ClientState::playing);
  CHECK(try_join("Ada", 1).client.state() == ClientState::playing);
}

TEST_CASE_FIXTURE(TestGame, "a ban applies by key and by address, until it is lifted") {
  Guest& ada = try_join("Ada", 1);
  Guest& second_window = try_join("Eve", std::nullopt, &ada.machine);
  Guest& bo = try_join("Bo", 2);

  Ban ban = admin.identify("ada");
  ban.reason = "griefing";
  CHECK(admin.ban(ban) == std::vector<std::string>{"Ada", "Eve"});
  run(1s);
  CHECK(was_told(ada, "you are banned: griefing"));
  CHECK(was_told(second_window, "you are banned"));
  CHECK(bo.client.state() == ClientState::playing);

  CHECK(was_told(try_join("Other", 1), "you are banned: griefing"));
  CHECK(was_told(try_join("Other", 9, &ada.machine), "you are banned"));
  CHECK(try_join("Guest", std::nullopt).client.state() == ClientState::playing);

  CHECK_THROWS_AS(admin.ban({.name = "Bo"}), UsageError);
  CHECK_THROWS_AS(admin.unban({.name = "Bo"}), UsageError);
  CHECK(admin.unban({.name = "ADA"}).size() == 1);
  CHECK(try_join("Ada", 1, &ada.machine).client.state() == ClientState::playing);
}

TEST_CASE_FIXTURE(TestGame, "a player who is banned while away cannot resume") {
  Guest& ada = try_join("Ada", 1);
  ada.frozen = true;
  run(14s);

  admin.ban(admin.identify("Ada"));
  ada.frozen = false;
  run(6s);

  CHECK(ada.client.state() == ClientState::ended);
  CHECK(admin.players().empty());
}

TEST_CASE_FIXTURE(TestGame, "bans have a limit, and a repeated ban is stored once") {
  const auto ban_number = [&](std::size_t number) {
    admin.ban({.key = PlayerKey{static_cast<std::uint8_t>(number),
                                static_cast<std::uint8_t>(number / 256)}});
  };

  for (std::size_t number = 0; number < max_bans; ++number) ban_number(number);
  ban_number(0);

  CHECK_THROWS_WITH_AS(ban_number(max_bans), Contains("at most 1000 bans"), UsageError);
  CHECK(admin.bans().size() == max_bans);
}

TEST_CASE("a restart changes the mode or the lands, and nobody reconnects") {
  TestGame game{{.link = "bad", .flat = false}};
  Guest& ada = game.join_at(field, "Ada", Land::ashlands);
  const EntityId id = ada.client.id();
  game.set_height(field, 0);

  game.admin.restart(Mode::coop, std::nullopt);
  game.run(2s);
  CHECK(ada.client.status().phase == Phase::underway);
  CHECK(ada.client.player().land == Land::meadows);
  CHECK(game.height(field) == 0);

  game.spawn(Kind::brute, {2, 2});
  game.admin.restart(Mode::sandbox, 77);
  game.run(4s);
  CHECK(ada.client.status().mode() == Mode::sandbox);
  CHECK(game.entities_of(Kind::brute).empty());
  CHECK(game.rules.settings().seed == 77);

  TestGame fresh{{.seed = 77, .flat = false}};
  for (int x = 12; x < 52; ++x) {
    REQUIRE(ground_of(ada).height({x, field.z}) == fresh.height({x, field.z}));
  }
  CHECK(ada.client.id() == id);
  CHECK(ada.client.player() == game.player(ada));
  CHECK(game.log.lines == std::vector<std::string>{"Ada joined"});
}

}  // namespace
}  // namespace cubes::testing
