// The arena: the course of a match, its scoring, and clients that are too old for it.
#include "world/shared/match.hpp"
#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

struct ArenaGame : TestGame {
  explicit ArenaGame(const MatchSettings& settings = {.score_limit = 3},
                     std::optional<SavedWorld> saved = std::nullopt)
      : TestGame{{.mode = Mode::arena, .saved = std::move(saved), .match = settings}} {}

  [[nodiscard]] MatchStatus status() const { return rules.mission().match; }
  [[nodiscard]] bool reaches(MatchPhase phase, tickwire::Duration limit) {
    return match.run_until(limit, [&] { return status().phase == phase; });
  }

  void get_ready(Guest& guest, std::optional<Team> team = std::nullopt) {
    const Point ring = ready_ring(systems.context.map(), {}, team.value_or(player(guest).team));
    teleport(guest.client.id(), tile_at(ring));
    run(1s);
  }

  void start_match(std::initializer_list<Guest*> others = {}) {
    for (Guest* guest : {&ada, &bo}) get_ready(*guest);
    for (Guest* guest : others) get_ready(*guest);
    REQUIRE(reaches(MatchPhase::playing, 6s));
  }

  /// Stands the two in the middle of the arena, and fires one real shot at the weakened victim.
  void shoot(Guest& shooter, Guest& victim) {
    REQUIRE(match.run_until(
        4s, [&] { return player(shooter).health > 0 && player(victim).health > 0; }));
    systems.pickups.clear();
    const Land land = player(shooter).land;
    teleport(shooter.client.id(), middle + Tile{-6, 0}, land);
    teleport(victim.client.id(), middle + Tile{-3, 0}, land);
    player(victim).health = 1;
    run(600ms);
    tap(shooter, {.aim = east, .shoot = true});
    run(300ms);
  }

  Score score_of(const Guest& guest) { return roster_of(ada).find(guest.client.id())->score; }
  bool announced(const std::string& text) {
    return std::ranges::count(chat_lines(ada, ChatChannel::banner), text) == 1;
  }

  static constexpr Tile middle{32, 32};
  Guest& ada = try_join("Ada", 1);
  Guest& bo = try_join("Bo", 2);
};

TEST_CASE_FIXTURE(ArenaGame, "a match goes from warm-up to results, and on to the next warm-up") {
  get_ready(ada);
  run(3s);
  CHECK(ada.client.status().mode() == Mode::arena);
  CHECK(ada.client.status().match.phase == MatchPhase::warm_up);
  CHECK(ada.client.status().match.ready == 1);
  CHECK(score_of(ada).ready);

  get_ready(bo);
  CHECK(status().phase == MatchPhase::countdown);
  REQUIRE(reaches(MatchPhase::playing, 6s));
  CHECK(player(ada).land == arena_land);
  CHECK(distance(player(ada).at, player(bo).at) > 18 * tile_side);

  shoot(bo, ada);
  shoot(ada, bo);
  shoot(ada, bo);
  CHECK(status().phase == MatchPhase::playing);
  shoot(ada, bo);

  CHECK(bo.client.status().match == status());
  CHECK(status().phase == MatchPhase::results);
  CHECK(status().winner == ada.client.id());
  CHECK(score_of(ada).kills == 3);
  CHECK(score_of(ada).deaths == 1);
  CHECK(announced("Ada wins match 1"));

  shoot(bo, ada);
  CHECK(player(ada).health == 1);

  REQUIRE(reaches(MatchPhase::warm_up, 13s));
  run(500ms);
  CHECK(status().number == 2);
  CHECK(status().ready == 0);
  CHECK(score_of(ada).kills == 0);
  CHECK(player(ada).land == Land::meadows);
  CHECK(player(ada).health == full_health);
}

TEST_CASE_FIXTURE(ArenaGame, "running through a ring does not make a player ready") {
  teleport(ada.client.id(), middle + Tile{-4, 0});
  ada.held[0] = {.heading = east, .walk = true, .run = true};
  run(2s);

  CHECK(tile_at(player(ada).at).x > middle.x + 4);
  CHECK_FALSE(player(ada).ready);
}

TEST_CASE_FIXTURE(ArenaGame, "after /unready, a player is not ready until they re-enter the ring") {
  get_ready(ada);
  say(ada, "/unready");
  get_ready(bo);
  CHECK_FALSE(score_of(ada).ready);
  CHECK(status().phase == MatchPhase::warm_up);

  teleport(ada.client.id(), field);
  run(100ms);
  get_ready(ada);
  CHECK(status().phase == MatchPhase::countdown);
}

TEST_CASE_FIXTURE(ArenaGame, "one player who never gets ready delays a match by 30 s") {
  Guest& cy = join("Cy");
  cy.held[0] = {.jump = true};
  get_ready(ada);
  get_ready(bo);

  CHECK(status().seconds_left == 30);
  CHECK_FALSE(reaches(MatchPhase::countdown, 29s));
  CHECK(reaches(MatchPhase::countdown, 1s));
}

TEST_CASE_FIXTURE(ArenaGame, "a match needs two players to start, and ends when one is left") {
  SUBCASE("in the countdown") {
    get_ready(ada);
    get_ready(bo);
    leave(bo);
    CHECK(reaches(MatchPhase::warm_up, 1s));
    get_ready(ada);
    CHECK_FALSE(reaches(MatchPhase::countdown, 35s));
  }
  SUBCASE("in play") {
    start_match();
    shoot(bo, ada);
    leave(bo);
    CHECK(reaches(MatchPhase::results, 1s));
    CHECK(status().winner == ada.client.id());
  }
}

TEST_CASE_FIXTURE(ArenaGame, "kills in the warm-up count for nothing") {
  for (int kill = 0; kill < 3; ++kill) shoot(ada, bo);
  CHECK(score_of(ada).kills == 3);
  run(3s);

  start_match();
  run(500ms);

  CHECK(status().phase == MatchPhase::playing);
  CHECK(score_of(ada).kills == 0);
}

TEST_CASE("at the time limit the leader wins, and a tie goes to overtime") {
  ArenaGame game{{.score_limit = 0, .time_limit_seconds = 10}};
  game.start_match();

  SUBCASE("with a leader") {
    game.shoot(game.bo, game.ada);
    CHECK(game.reaches(MatchPhase::results, 10s));
    CHECK(game.status().winner == game.bo.client.id());
    CHECK(game.status().seconds_played == 10);
  }
  SUBCASE("with a kill in overtime") {
    REQUIRE(game.reaches(MatchPhase::overtime, 11s));
    game.shoot(game.ada, game.bo);
    CHECK(game.status().winner == game.ada.client.id());
  }
  SUBCASE("with no kill at all") {
    REQUIRE(game.reaches(MatchPhase::results, 71s));
    game.run(200ms);
    CHECK(game.status().seconds_played == 70);
    CHECK(game.announced("Match 1 is a draw"));
  }
}

TEST_CASE("team-mates share a colour and a score, and cannot hurt each other") {
  ArenaGame game{{.teams = true, .score_limit = 2}};
  Guest& cy = game.join("Cy");
  game.start_match({&cy});
  REQUIRE(game.player(cy).team == Team::red);
  CHECK(game.player(game.ada).colour == game.player(cy).colour);
  CHECK(game.player(game.bo).colour == team_colour(Team::blue));

  game.shoot(game.ada, cy);
  CHECK(game.player(cy).health == 1);

  game.teleport(cy.client.id(), ArenaGame::middle + Tile{0, 5}, arena_land);
  game.shoot(game.ada, game.bo);
  game.teleport(game.ada.client.id(), ArenaGame::middle + Tile{0, -5}, arena_land);
  game.shoot(cy, game.bo);
  CHECK(game.status().winning_team == Team::red);
  CHECK(game.announced("Red wins match 1, 2 to 0"));
}

TEST_CASE("a player picks a team by its ring, and a guest is moved to even out the teams") {
  ArenaGame game{{.teams = true}};
  Guest& red_guest = game.join("Cy");
  Guest& blue_guest = game.join("Di");
  REQUIRE(game.player(game.bo).team == Team::blue);

  game.get_ready(game.bo, Team::red);
  game.start_match({&red_guest, &blue_guest});

  CHECK(game.player(game.ada).team == Team::red);
  CHECK(game.player(game.bo).team == Team::red);
  CHECK(game.player(red_guest).team == Team::blue);
}

TEST_CASE_FIXTURE(ArenaGame, "a player respawns far from opponents, shielded until they attack") {
  start_match();
  shoot(ada, bo);
  CHECK(entities_of(Kind::heart).size() == 1);
  teleport(ada.client.id(), middle + Tile{12, 0}, arena_land);
  REQUIRE(match.run_until(4s, [&] { return player(bo).health > 0; }));
  CHECK(in_arena(systems.context.map(), status(), player(bo).at));
  CHECK(distance(player(ada).at, player(bo).at) >= 18 * tile_side);

  teleport(ada.client.id(), tile_at(player(bo).at) + Tile{-2, 0}, arena_land);
  ada.held[0] = {.aim = east, .shoot = true};
  run(1s);
  CHECK(player(bo).health == full_health);

  tap(bo, {.aim = east, .shoot = true});
  run(800ms);
  CHECK(player(bo).health < full_health);
}

TEST_CASE_FIXTURE(ArenaGame, "a player outside the arena dies, and their last attacker scores") {
  start_match();
  systems.health.apply_hit(bo.client.id(), {.damage = 10, .attacker = ada.client.id()});
  teleport(bo.client.id(), gate_tile(systems.context.map(), arena_land), arena_land);

  run(5s);

  CHECK(player(bo).land == arena_land);
  CHECK(player(ada).health == full_health);
  CHECK(score_of(bo).deaths == 1);
  CHECK(score_of(bo).killed_by == ada.client.id());
  CHECK(score_of(ada).kills == 1);
}

TEST_CASE_FIXTURE(ArenaGame, "a newcomer who has an earlier attacker's id does not get the kill") {
  Guest& cy = join("Cy");
  start_match({&cy});
  const EntityId id = cy.client.id();
  systems.health.apply_hit(bo.client.id(), {.damage = 10, .attacker = id});
  leave(cy);
  run(6s);
  Guest& di = join("Di");
  REQUIRE(di.client.id() == id);

  systems.health.apply_hit(bo.client.id(), {.damage = full_health});
  run(500ms);

  CHECK(score_of(bo).deaths == 1);
  CHECK(score_of(di).kills == 0);
}

TEST_CASE("of two streaks close together, only the first is announced") {
  ArenaGame game{{.score_limit = 0}};
  game.start_match();
  for (const Guest* guest : {&game.ada, &game.bo}) {
    game.systems.context.profiles.at(guest->client.id()).match.streak = 4;
  }
  Guest& cy = game.join("Cy");
  Guest& di = game.join("Di");

  game.systems.health.apply_hit(cy.client.id(), {.damage = 100, .attacker = game.ada.client.id()});
  game.systems.health.apply_hit(di.client.id(), {.damage = 100, .attacker = game.bo.client.id()});
  game.run(500ms);

  CHECK(game.announced("Ada has 5 kills in a row"));
  CHECK_FALSE(game.announced("Bo has 5 kills in a row"));
}

TEST_CASE_FIXTURE(ArenaGame, "a player who rejoins a match is in the arena, with their score") {
  Guest& cy = join("Cy");
  start_match({&cy});
  shoot(bo, ada);
  leave(bo);

  Guest& stranger = try_join("Bo", 3);
  CHECK(score_of(stranger).kills == 0);
  leave(stranger);

  Guest& again = try_join("Bo", 2);
  run(500ms);

  CHECK(score_of(again).kills == 1);
  CHECK(player(again).land == arena_land);
  CHECK(in_arena(systems.context.map(), status(), player(again).at));
}

TEST_CASE("a player whose client crashed gets their colour and kills back, in the same match") {
  ArenaGame game{{.score_limit = 3}, SavedWorld{}};
  game.start_match();
  game.shoot(game.bo, game.ada);
  const Player before = game.player(game.bo);
  game.bo.frozen = true;
  SUBCASE("at once") {}
  SUBCASE("after the server has marked them away") {
    game.run(13s);
  }

  Guest& again = game.try_join("Bo", 2);
  game.run(2s);

  CHECK(game.rules.name_of(again.client.id()) == "Bo");
  CHECK(game.player(again).land == arena_land);
  CHECK(game.status().phase == MatchPhase::playing);
  CHECK(game.score_of(again).kills == 1);
  CHECK(game.player(again).colour == before.colour);
}

TEST_CASE("a player whose client crashed in the warm-up keeps their team, and stays ready") {
  ArenaGame game{{.teams = true}};
  game.get_ready(game.bo, Team::red);
  game.bo.frozen = true;

  Guest& again = game.try_join("Bo", 2);
  game.run(2s);

  CHECK(game.player(again).team == Team::red);
  CHECK(game.player(again).ready);
}

TEST_CASE("in a match, resetting scores zeroes those of the match, and no saved points") {
  const SavedPlayer saved{.name = "Ada", .key = key_of(1), .points = 700};
  ArenaGame game{{.teams = true}, SavedWorld{.players = {saved}}};
  Guest& cy = game.join("Cy");
  Guest& di = game.join("Di");
  game.start_match({&cy, &di});
  game.shoot(game.ada, game.bo);
  game.shoot(game.bo, game.ada);
  game.leave(game.bo);

  game.admin.reset_score("ada");
  game.run(500ms);
  CHECK(game.score_of(game.ada).kills == 0);
  CHECK(game.status().blue_score == 1);
  CHECK_THROWS_AS(game.admin.reset_score("Bo"), tickwire::UsageError);

  game.admin.reset_all_scores();
  Guest& again = game.try_join("Bo", 2);
  game.run(500ms);
  CHECK(game.status().phase == MatchPhase::playing);
  CHECK(game.status().blue_score == 0);
  CHECK(game.score_of(again).kills == 0);
  CHECK(game.rules.take_full_save().players.at(0).points == 700);
}

TEST_CASE("a match neither shows nor changes the saved points, which return with coop") {
  const SavedPlayer saved{.name = "Ada", .key = key_of(1), .points = 700, .kills = 8, .deaths = 9};
  ArenaGame game{{.teams = true}, SavedWorld{.players = {saved}}};
  game.start_match();
  game.shoot(game.ada, game.bo);
  game.shoot(game.bo, game.ada);

  for (const Message& message : game.ada.heard) {
    for (const Score& score : message.scores) CHECK(score.points <= 1);
  }
  const SavedPlayer stored = game.rules.take_full_save().players.at(0);
  CHECK(std::tuple{stored.points, stored.kills, stored.deaths} == std::tuple{700U, 8, 9});
  CHECK(stored.land == Land::meadows);
  CHECK(tile_at({stored.x, 0, stored.z}) == camp_tile(game.systems.context.map()));

  game.admin.restart(Mode::coop, std::nullopt);
  game.run(1s);
  CHECK(game.score_of(game.ada).points == 700);
  CHECK(game.player(game.ada).team == Team::none);
  CHECK(game.player(game.ada).colour == roster_of(game.ada).find(game.ada.client.id())->colour);
}

TEST_CASE_FIXTURE(TestGame, "a released client plays coop, and is told to update for the arena") {
  const Hello released{.name = "Old", .feature_level = 0};
  Guest& old = match.join(released);
  Guest& current = join();
  admin.restart(Mode::coop, std::nullopt);
  run(1s);
  CHECK(old.client.status().mode() == Mode::coop);
  CHECK(old.client.status().match == MatchStatus{});

  admin.restart(Mode::arena, std::nullopt);
  Guest& late = match.connect_from(match.network.add_machine(), {}, released);
  run(2s);

  CHECK(old.client.ending().text.ends_with("does not have; update tickwire"));
  CHECK(late.client.ending().text.ends_with("does not have; update tickwire"));
  CHECK(current.client.status().mode() == Mode::arena);
  CHECK(admin.players().size() == 1);
}

}  // namespace
}  // namespace cubes::testing
