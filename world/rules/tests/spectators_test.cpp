#include "world/testing/test_game.hpp"

using namespace cubes;
using namespace cubes::testing;

namespace {

struct WatchedGame : TestGame {
  explicit WatchedGame(Mode mode = Mode::sandbox, const std::string& link = "lan")
      : TestGame{{.mode = mode, .link = link, .server = {.max_spectators = 2}}} {}
};

Roster roster_from_details(const Guest& spectator) {
  Roster roster;
  update_roster(roster, spectator.client);
  return roster;
}

Lines all_lines(const Guest& guest) {
  Lines lines;
  for (const Message& message : guest.heard) {
    for (const Line& line : message.lines) lines.push_back(to_string(line));
  }
  return lines;
}

}  // namespace

TEST_CASE("a late spectator has the scoreboard that the players have, and follows its changes") {
  WatchedGame game;
  Guest& ada = game.join("Ada");
  Guest& bo = game.join("Bo");
  const EntityId bo_id = bo.client.id();
  game.systems.health.apply_hit(bo_id, {.damage = full_health, .attacker = ada.client.id()});
  game.run(2s);

  const Guest& spectator = game.spectate();
  game.run(1s);
  Roster roster;
  CHECK(update_roster(roster, spectator.client));
  CHECK_FALSE(update_roster(roster, spectator.client));
  CHECK(roster.ranking() == roster_of(ada).ranking());
  REQUIRE(roster.size() == 2);
  CHECK(roster.find(bo_id)->name == "Bo");
  CHECK(roster.find(bo_id)->score.deaths == 1);

  game.leave(bo);
  game.join("Cy");
  game.admin.reset_all_scores();
  game.run(2s);
  CHECK(update_roster(roster, spectator.client));
  CHECK(roster.ranking() == roster_of(ada).ranking());
  CHECK(roster_of(spectator).size() == 0);
}

TEST_CASE("a spectator still has the name of a player who comes back after an outage") {
  WatchedGame game;
  Guest& ada = game.join("Ada");
  const Guest& spectator = game.spectate();

  ada.frozen = true;
  REQUIRE(game.match.run_until(30s, [&] { return game.admin.players().at(0).score.away; }));
  game.run(1s);
  ada.frozen = false;
  game.run(5s);

  const std::vector<Roster::Entry> ranking = roster_from_details(spectator).ranking();
  REQUIRE(ranking.size() == 1);
  CHECK(ranking[0].name == "Ada");
  CHECK_FALSE(ranking[0].score.away);
}

TEST_CASE("a spectator sees the state of the match, and each player's team") {
  TestGame game{{.mode = Mode::arena, .server = {.max_spectators = 1}, .match = {.teams = true}}};
  const Guest& ada = game.join("Ada");
  const Guest& spectator = game.spectate();
  game.run(1s);

  CHECK(spectator.client.status().match.phase == MatchPhase::warm_up);
  CHECK(spectator.client.status() == ada.client.status());
  CHECK(roster_from_details(spectator).ranking().at(0).score.team == ada.client.player().team);
}

TEST_CASE("a new ping alone rewrites a detail only every 30 s") {
  WatchedGame game;
  Guest& ada = game.join("Ada");
  const Guest& spectator = game.spectate();
  game.run(2s);
  const auto shown_ping = [&] { return spectator.client.detail(ada.client.id())->score.ping_ms; };

  ada.set_link("delay 100ms");
  game.run(20s);
  CHECK(roster_of(ada).ranking().at(0).score.ping_ms > 150);
  CHECK(shown_ping() < 50);

  game.run(12s);
  CHECK(shown_ping() > 150);
}

TEST_CASE("a server that nobody can watch keeps no details") {
  AdaOnField game;
  game.run(1s);
  CHECK(game.ada.client.detail(game.ada.client.id()) == nullptr);
}

TEST_CASE("a spectator hears what all players hear, and nothing else") {
  WatchedGame game;
  game.admin.configure_admins({key_of(1)});
  game.admin.set_motd({"Welcome"});
  const Guest& spectator = game.spectate();
  Guest& ada = game.try_join("Ada", 1);
  game.run(1s);
  Guest& bo = game.join("Bo");
  game.run(1s);

  for (Guest* guest : {&ada, &bo}) {
    for (const char* line : {"/party join den", "/join trade"}) game.say(*guest, line);
  }
  for (const char* line : {"/w Bo secret", "/p secret", "/c trade secret", "/say secret"}) {
    game.say(ada, line);
  }
  game.admin.notify_admins("secret");
  game.admin.mute({.name = "Bo", .reason = "secret"});
  game.say(ada, "hello");
  game.say(bo, "/ignore Ada");
  game.say(ada, "Bo ignores this");
  game.admin.say("pizza");
  game.admin.set_motd({"Goodbye"});
  game.run(1s);

  CHECK(std::ranges::count_if(all_lines(bo), [](const std::string& line) {
          return line.find("secret") != std::string::npos;
        }) == 5);
  CHECK(all_lines(spectator) == Lines{"Welcome", "Ada joined", "Bo joined", "Ada: hello",
                                      "Ada: Bo ignores this", "[server] pizza", "Goodbye"});
}

TEST_CASE("a spectator who chats is told why nobody hears it, at most once a second") {
  WatchedGame game;
  const Guest& ada = game.join("Ada");
  game.run(1s);
  Guest& spectator = game.spectate();

  for (const char* line : {"hello", "/admin stop", "/w Ada behind you"}) {
    REQUIRE(spectator.client.send({line}));
  }
  game.run(2s);

  CHECK(all_lines(spectator) == Lines{"Not sent: spectators cannot chat or use commands."});
  CHECK(spectator.client.state() == tickwire::ClientState::playing);
  CHECK(all_lines(ada) == Lines{"Ada joined"});
}
