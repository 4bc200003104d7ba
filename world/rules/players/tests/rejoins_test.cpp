// Players who join again after a crash, and second windows.
#include "world/shared/match.hpp"
#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

struct RejoinGame : TestGame {
  explicit RejoinGame(const TestGameOptions& options = {}) : TestGame{options} {}

  Profile& profile(const Guest& guest, int seat = 0) {
    return systems.context.profiles.at(guest.client.id(seat));
  }
  Guest& join_with_points(const std::string& name, std::uint32_t points) {
    Guest& guest = try_join(name, 1);
    profile(guest).score.points = points;
    return guest;
  }
};

TEST_CASE("a player whose client crashed gets their name, score, place and colour back") {
  for (const bool saves : {false, true}) {
    for (const tickwire::Duration pause : {0s, 2s, 13s, 80s}) {
      CAPTURE(saves);
      CAPTURE(pause.count());
      RejoinGame game{{.saved = saves ? std::optional{SavedWorld{}} : std::nullopt}};
      Guest& crashed = game.join_with_points("Ada", 120);
      game.teleport(crashed.client.id(), field);
      game.say(crashed, "/join trade");
      const std::uint8_t colour = game.player(crashed).colour;
      crashed.frozen = true;
      game.run(pause);

      Guest& again = game.try_join("Ada", 1);
      again.client.send({"back"});
      game.run(pause == 0s ? 1100ms : 100ms);

      CHECK(game.log.lines == Lines{"Ada joined", "Ada left", "Ada joined", "Ada: back"});
      CHECK(roster_of(again).size() == 1);
      CHECK(roster_of(again).find(again.client.id())->name == "Ada");
      CHECK(game.profile(again).score.points == 120);
      CHECK(game.systems.chat.channel_names(game.profile(again)) == "trade");
      CHECK(tile_at(game.player(again).at) == field);
      CHECK(game.player(again).colour == colour);
      if (!saves) continue;
      for (const SavedPlayer& saved : game.rules.take_full_save().players)
        CHECK(saved.name == "Ada");
    }
  }
}

TEST_CASE("a second window gets a number while the first is live, even on an awful link") {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    RejoinGame game{{.seed = seed}};
    Guest& first = game.join_with_points("Ada", 120);
    first.set_link("awful");
    game.run(2s);

    Guest& second = game.try_join("Ada", 1);
    game.run(3s);

    CHECK(game.log.lines == Lines{"Ada joined", "Ada-2 joined"});
    CHECK(game.profile(first).score.points == 120);
    CHECK(game.profile(second).score.points == 0);
  }
}

TEST_CASE_FIXTURE(RejoinGame, "a second window that crashed gets its own number back") {
  join_with_points("Ada", 120);
  join_with_points("Ada", 7).frozen = true;

  Guest& again = try_join("Ada", 1);
  run(1500ms);

  CHECK(profile(again).name == "Ada-2");
  CHECK(profile(again).score.points == 7);
}

TEST_CASE("the crash of a second window does not give its number to the first") {
  for (const tickwire::Duration pause : {2s, 80s}) {
    CAPTURE(pause.count());
    RejoinGame game{{.saved = SavedWorld{}}};
    Guest& first = game.join_with_points("Ada", 120);
    Guest& second = game.try_join("Ada", 1);
    game.run(1s);
    second.frozen = true;
    game.run(pause);
    game.leave(first);

    Guest& again = game.try_join("Ada", 1);
    game.run(1500ms);

    CHECK(game.profile(again).name == "Ada");
    CHECK(game.profile(again).score.points == 120);
  }
}

TEST_CASE_FIXTURE(RejoinGame, "a client of protocol 1 does not replace an encrypted session") {
  join_with_points("Ada", 120).frozen = true;

  match.connect_from(match.network.add_machine(),
                     {.key = secret_of(1), .encryption = tickwire::Encryption::off}, Hello{"Ada"});
  run(3s);

  CHECK(log.lines == Lines{"Ada joined", "Ada-2 joined"});
}

TEST_CASE_FIXTURE(RejoinGame, "nobody else gets a crashed player's name or score") {
  join_with_points("Ada", 120).frozen = true;
  try_join("Bo", std::nullopt).frozen = true;
  run(3s);

  try_join("Ada", 2);
  try_join("Bo", std::nullopt);

  CHECK(log.lines == Lines{"Ada joined", "Bo joined", "Ada-2 joined", "Bo-2 joined"});
}

TEST_CASE_FIXTURE(RejoinGame, "both players of a split screen get their scores back") {
  Guest& crashed = join_with_points("Ada", 120);
  crashed.client.add_partner({"Ada"});
  run(200ms);
  profile(crashed, 1).score.points = 7;
  crashed.frozen = true;

  Guest& again = try_join("Ada", 1);
  SUBCASE("if the partner joins at once") {}
  SUBCASE("if the partner joins later") {
    run(5s);
  }
  again.client.add_partner({"Ada"});
  run(1500ms);

  CHECK(profile(again, 0).name == "Ada");
  CHECK(profile(again, 0).score.points == 120);
  CHECK(profile(again, 1).name == "Ada-2");
  CHECK(profile(again, 1).score.points == 7);
  CHECK(admin.players().size() == 2);
}

TEST_CASE_FIXTURE(RejoinGame, "a client that crashes again while rejoining loses nothing") {
  join_with_points("Ada", 120).frozen = true;
  try_join("Ada", 1).frozen = true;

  Guest& third = try_join("Ada", 1);
  run(2s);

  CHECK(profile(third).name == "Ada");
  CHECK(profile(third).score.points == 120);
  CHECK(admin.players().size() == 1);
}

TEST_CASE_FIXTURE(RejoinGame, "a reset of the scores also applies to a player who timed out") {
  join_with_points("Ada", 120).frozen = true;
  run(80s);

  admin.reset_all_scores();

  CHECK(profile(try_join("Ada", 1)).score.points == 0);
}

TEST_CASE("a player who crashed in the arena keeps their team and their kills") {
  RejoinGame game;
  game.admin.restart(Mode::arena, std::nullopt, MatchSettings{.teams = true});
  Guest& crashed = game.try_join("Ada", 1);
  Guest& bo = game.try_join("Bo", 2);
  for (const Guest* guest : {&crashed, &bo}) {
    const Point ring = ready_ring(game.systems.context.map(), {}, game.player(*guest).team);
    game.teleport(guest->client.id(), tile_at(ring));
  }
  REQUIRE(game.match.run_until(30s, [&] { return game.rules.mission().match.underway(); }));
  game.run(5s);
  const Team team = game.profile(crashed).match.team;
  game.systems.health.apply_hit(bo.client.id(), {.damage = 100, .attacker = crashed.client.id()});
  REQUIRE(game.profile(crashed).match.kills == 1);
  crashed.frozen = true;

  Guest& again = game.try_join("Ada", 1);
  game.run(1500ms);

  CHECK(game.profile(again).match.kills == 1);
  CHECK(game.player(again).team == team);
  CHECK(game.player(again).colour == team_colour(team));
}

}  // namespace
}  // namespace cubes::testing
