#include "server/server_bots.hpp"

#include "server/console/tests/console_game.hpp"

using namespace hosting;

TEST_CASE("the server's bots win a round of the mission") {
  TestGame game{{.mode = Mode::coop, .flat = false}};
  add_bots(game.match.world(), game.rules, 4);

  CHECK(game.match.run_until(5min, [&] { return game.rules.mission().phase == Phase::won; }));
}

TEST_CASE("the server's bots get ready, and fight a match to its score limit") {
  TestGame game{{.mode = Mode::arena, .flat = false, .match = {.teams = true, .score_limit = 5}}};
  add_bots(game.match.world(), game.rules, 4);
  const auto status = [&] { return game.rules.mission().match; };

  REQUIRE(game.match.run_until(3min, [&] { return status().phase == MatchPhase::results; }));
  CHECK(status().score_of(status().winning_team) == 5);
}

TEST_CASE("the server's bots are players to a client, but are never saved or banned") {
  ConsoleGame game{{.saved = SavedWorld{}}};
  add_bots(game.match.world(), game.rules, 2);
  Guest& ada = game.try_join("Ada", 1);
  game.say(ada, "/w Bot-1 hello");
  CHECK(chat_lines(ada, ChatChannel::whisper) == Lines{"[Ada to Bot-1] hello"});
  CHECK(roster_of(ada).size() == 3);

  const std::vector<SavedPlayer> saved = game.rules.take_full_save().players;
  REQUIRE(saved.size() == 1);
  CHECK(saved[0].name == "Ada");

  CHECK(game.refusal("ban Bot-1") == Contains("own bot; kick it instead"));
  CHECK(game.refusal("admin Bot-1") == Contains("needs a key"));
  CHECK(game.admin.ban({.address = tickwire::Address{}}).empty());
  CHECK(game.type("kick Bot-1") == "kicked Bot-1");
  CHECK(roster_of(ada).size() == 2);
}
