// Shots, swings, lag compensation, death and pickups.
#include "net/base/inspection.hpp"
#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

constexpr Input shoot_east{.aim = east, .shoot = true};
constexpr Input swing_east{.aim = east, .swing = true};

// Fires at the centre of a strafing target, as the shooter sees it. Returns the percentage of shots
// that the server confirms.
int percent_confirmed(const TestGameOptions& options, tickwire::Duration forged_lag = {}) {
  TestGame game{options};
  Guest& ada = game.join_at(field);
  Guest& bo = game.join_at(field + Tile{8, -3}, "Bo");
  tickwire::inspect(ada.client).lag_view(forged_lag);
  game.run(5s);

  int tick = 0;
  bo.controls = [&](int) {
    return Input{.heading = static_cast<Angle>(quarter_turn + ++tick / 97 * half_turn),
                 .walk = true};
  };
  ada.controls = [&](int) {
    game.player(bo).health = full_health;
    const Point target = ada.client.entities().at(0).entity.at;
    return Input{.aim = bearing(ada.client.player().at, target),
                 .shoot = ada.client.player().shots < 30};
  };
  game.run(17s);

  int confirmed = 0;
  for (std::uint8_t shot = 1; shot <= 30; ++shot) {
    confirmed += ada.client.status().shots[0].of(shot) == ShotResult::hit ? 1 : 0;
  }
  CHECK(confirmed == game.player(bo).hurts);
  return confirmed * 100 / 30;
}

TEST_CASE("a shot is tested against what the shooter saw") {
  for (const char* link : {"bad", "awful"}) {
    CAPTURE(link);
    CHECK(percent_confirmed({.link = link}) == 100);
    CHECK(percent_confirmed({.link = link, .server = {.lag_compensation = false}}) < 60);
  }
}

TEST_CASE("a forged view time is clamped, so shots at where a target was long ago miss") {
  // Both lags are under the 1 s limit, so only the server's measured delay can detect them.
  CHECK(percent_confirmed({.link = "bad"}, 600ms) < 40);
  CHECK(percent_confirmed({.link = "awful"}, 450ms) < 40);
}

TEST_CASE_FIXTURE(AdaOnField,
                  "a shot hits the nearest target in its path and its range, and a wall stops it") {
  Guest& near = join_at(field + Tile{6, 0}, "Bo");
  Guest& far = join_at(field + Tile{20, 0}, "Cy");
  const auto hurts_after_a_shot = [&] {
    run(600ms);
    tap(ada, shoot_east);
    run(100ms);
    return std::pair<int, int>{player(near).hurts, player(far).hurts};
  };

  CHECK(hurts_after_a_shot() == std::pair{1, 0});
  set_height(field + Tile{3, 0}, flat_height + 2);
  CHECK(hurts_after_a_shot() == std::pair{1, 0});
  set_height(field + Tile{3, 0}, flat_height + 1);
  CHECK(hurts_after_a_shot() == std::pair{2, 0});

  teleport(near.client.id(), field + Tile{6, 1});
  CHECK(hurts_after_a_shot() == std::pair{2, 0});
  teleport(far.client.id(), field + Tile{17, 0});
  CHECK(hurts_after_a_shot() == std::pair{2, 1});
}

TEST_CASE_FIXTURE(AdaOnField,
                  "a swing hurts and knocks back all who are close ahead, and nobody behind") {
  Guest& ahead = join_at(field + Tile{2, 0}, "Bo");
  Guest& diagonal = join_at(field + Tile{1, 1}, "Cy");
  Guest& behind = join_at(field + Tile{-1, 0}, "Di");
  Guest& distant = join_at(field + Tile{3, 0}, "Ed");
  run(500ms);

  tap(ada, swing_east);
  run(1s);

  CHECK(ahead.client.player().health == 75);
  CHECK(diagonal.client.player().health == 75);
  CHECK(behind.client.player().health == full_health);
  CHECK(distant.client.player().health == full_health);
  CHECK(tile_at(ahead.client.player().at) == field + Tile{4, 0});
}

TEST_CASE("in coop mode players cannot hurt each other") {
  TestGame game{{.mode = Mode::coop}};
  Guest& ada = game.join_at(field);
  Guest& bo = game.join_at(field + Tile{1, 0}, "Bo");

  for (const Input& attack : {swing_east, shoot_east}) {
    game.run(600ms);
    game.tap(ada, attack);
  }
  game.run(600ms);

  CHECK(game.player(ada).swings + game.player(ada).shots == 2);
  CHECK(game.player(bo).health == full_health);
}

TEST_CASE_FIXTURE(
    AdaOnField, "a dead player cannot act for 3 s and respawns at full health, and scores update") {
  Guest& bo = join_at(field + Tile{5, 0}, "Bo");

  ada.held[0] = shoot_east;
  REQUIRE(match.run_until(6s, [&] { return player(bo).health == 0; }));
  bo.held[0] = {.walk = true, .shoot = true};
  run(2900ms);
  CHECK(tile_at(player(bo).at) == field + Tile{5, 0});
  CHECK(player(bo).shots == 0);
  run(200ms);
  CHECK(bo.client.player().health == full_health);

  const Roster roster = roster_of(bo);
  CHECK(roster.ranking().at(0).name == "Ada");
  CHECK(roster.ranking().at(0).score.kills == 1);
  CHECK(roster.ranking().at(0).score.points == 25);
  CHECK(roster.ranking().at(1).score.deaths == 1);
}

TEST_CASE("a shot at a player who has already died is reported as late, and adds no death") {
  TestGame game{{.link = "delay 100ms"}};
  Guest& ada = game.join_at(field);
  Guest& bo = game.join_at(field + Tile{5, 0}, "Bo");
  game.run(1s);

  game.tap(ada, shoot_east);
  game.systems.health.apply_hit(bo.client.id(), {.damage = full_health});
  game.run(1s);

  CHECK(ada.client.status().shots[0].of(1) == ShotResult::late);
  CHECK(game.systems.context.profiles.at(bo.client.id()).score.deaths == 1);
}

TEST_CASE("no effect fires twice, however often corrections replay the commands") {
  TestGame game{{.link = "awful"}};
  Guest& ada = game.join_at(field);
  Guest& bo = game.join_at(field + Tile{0, 6}, "Bo");
  game.run(2s);

  // A client plays an effect whenever an attack counter of the drawn entity changes.
  struct Screen {
    void show(const Entity& entity) {
      effects += (entity.swings != shown.swings ? 1 : 0) + (entity.shots != shown.shots ? 1 : 0);
      shown = entity;
    }
    Entity shown;
    int effects = 0;
  } own, other;

  for (int attack = 0; attack < 12; ++attack) {
    game.tap(ada, attack % 2 == 0 ? swing_east : shoot_east);
    game.systems.health.apply_hit(ada.client.id(),
                                  {1, tile_side, static_cast<Angle>(attack * half_turn)});
    game.match.run(attack < 11 ? 600ms : 2s, [&] {
      own.show(ada.client.body());
      other.show(bo.client.entities().at(0).entity);
    });
  }

  CHECK(ada.client.stats().corrections >= 10);
  CHECK(own.effects == 12);
  CHECK(other.effects == 12);
}

TEST_CASE("when two players reach a pickup on the same tick, only one gets it") {
  for (const char* link : {"bad", "awful"}) {
    TestGame game{{.link = link}};
    Guest& ada = game.join_at(field + Tile{-5, 0});
    Guest& bo = game.join_at(field + Tile{5, 0}, "Bo");
    game.player(ada).health = game.player(bo).health = 10;
    game.systems.pickups.drop(Kind::heart, {Land::meadows, centre_of(field)});
    game.run(2s);
    CHECK(ada.client.entities().size() == 2);
    CHECK(bo.client.entities().size() == 2);

    game.teleport(ada.client.id(), field);
    game.teleport(bo.client.id(), field);
    game.run(2s);

    CHECK(ada.client.player().health + bo.client.player().health == 10 + 10 + 35);
    CHECK(ada.client.entities().size() == 1);
    CHECK(bo.client.entities().size() == 1);
  }
}

TEST_CASE_FIXTURE(
    AdaOnField,
    "a spark gives rapid fire for a while, and a player at full health leaves a heart") {
  const auto shots_in_3s = [&] {
    const int before = player(ada).shots;
    run(3s);
    return player(ada).shots - before;
  };

  ada.held[0] = shoot_east;
  systems.pickups.drop(Kind::spark, {Land::meadows, centre_of(field)});
  systems.pickups.drop(Kind::heart, {Land::meadows, centre_of(field)});
  run(1s);
  CHECK(shots_in_3s() == 15);
  run(9s);
  CHECK(shots_in_3s() == 6);

  CHECK(entities_of(Kind::spark).empty());
  CHECK(entities_of(Kind::heart).size() == 1);
}

}  // namespace
}  // namespace cubes::testing
