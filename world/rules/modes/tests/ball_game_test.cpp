// Ball mode: goals, kick-offs, and changes to and from other modes.
#include "world/shared/match.hpp"
#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

struct BallMatch : TestGame {
  explicit BallMatch(const std::string& link = "lan")
      : TestGame{{.mode = Mode::ball, .link = link, .match = {.score_limit = 2}}} {
    for (Guest* guest : {&ada, &bo}) {
      put(*guest, ready_ring(systems.context.map(), status(), player(*guest).team));
    }
    REQUIRE(match.run_until(8s, [&] { return status().phase == MatchPhase::playing; }));
    run(1s);
  }

  [[nodiscard]] MatchStatus status() const { return rules.mission().match; }
  EntityId ball_id() { return entities_of(Kind::ball).at(0).id; }
  Body ball() { return match.world().shared_body(ball_id()).value(); }

  void put(Guest& guest, Point at) {
    warp(systems.context, guest.client.id(), {Land::pitch, {at.x, pitch::centre.y, at.z}});
  }

  /// Stands the player and the ball in front of a team's goal, and kicks at it.
  void shoot(Guest& guest, Team defender) {
    const Point goal = pitch::own_goal(defender);
    const Point back{.z = -pitch::own_end(defender) * tile_side};
    put(guest, goal + scaled(back, 3) + Point{.x = 3 * tile_side / 2});
    Body placed{.at = goal + scaled(back, 2), .count = ball().count, .is_ball = true};
    placed.at = {placed.at.x + 3 * tile_side / 2, 0, placed.at.z};
    match.world().set_shared_body(ball_id(), placed);
    run(1500ms);
    guest.script = {{.aim = bearing(back, {}), .swing = true}};
  }

  static auto goal_banners(const Guest& guest) {
    Lines lines = chat_lines(guest, ChatChannel::banner);
    std::erase_if(lines, [](const std::string& line) { return !line.starts_with("Goal"); });
    return lines;
  }

  Guest& ada = join("Ada");
  Guest& bo = join("Bo");
};

TEST_CASE_FIXTURE(BallMatch, "a goal scores, a kick-off follows, and the limit ends the match") {
  REQUIRE(player(ada).team == Team::red);
  shoot(ada, Team::blue);
  run(1s);
  CHECK(bo.client.status().match.scoring_team == Team::red);
  CHECK(roster_of(bo).find(ada.client.id())->score.points == 1);

  run(3s);
  CHECK(status().scoring_team == Team::none);
  CHECK(ball().at.z == pitch::centre.z);
  CHECK(player(ada).at.z < pitch::centre.z);
  CHECK(player(ada).facing == quarter_turn);

  shoot(bo, Team::blue);
  run(1s);
  CHECK(status().winning_team == Team::red);
  CHECK(roster_of(ada).find(bo.client.id())->score.points == 0);
  CHECK(goal_banners(ada) == Lines{"Goal for Red, by Ada", "Goal for Red, put in by Bo"});
}

TEST_CASE_FIXTURE(BallMatch, "a shot that a defender only deflects counts for the shooter") {
  put(bo, pitch::own_goal(Team::blue) + Point{.x = 3 * tile_side / 2 + 700, .z = -tile_side / 4});
  shoot(ada, Team::blue);
  run(1500ms);

  CHECK(ball().toucher == bo.client.id());
  CHECK(goal_banners(ada) == Lines{"Goal for Red, by Ada"});
}

TEST_CASE("under 25% loss a goal is shown once, and only after the server has scored it") {
  BallMatch game{"awful"};
  game.shoot(game.ada, Team::blue);

  int shown = 0;
  bool showing = false;
  bool predicted_first = false;
  game.match.run(6s, [&] {
    const auto ball = game.ada.client.predicted_body(game.ball_id());
    const bool in_net = ball && pitch::scoring_team(ball->at) == Team::red;
    predicted_first = predicted_first || (in_net && game.status().red_score == 0);

    const bool shows = game.ada.client.status().match.scoring_team == Team::red;
    shown += shows && !showing ? 1 : 0;
    showing = shows;
    if (shows) CHECK(game.status().red_score == 1);
  });

  CHECK(predicted_first);
  CHECK(shown == 1);
  CHECK(game.goal_banners(game.ada).size() == 1);
}

TEST_CASE_FIXTURE(BallMatch, "nobody is hurt on the pitch, and nobody digs it") {
  put(bo, player(ada).at + Point{.x = tile_side});
  ada.held[0] = {.aim = east, .swing = true, .shoot = true, .dig = true};
  run(2s);

  CHECK(player(ada).swings > 2);
  CHECK(player(bo).health == full_health);
  CHECK(systems.context.dirty_patches.empty());
}

TEST_CASE_FIXTURE(BallMatch, "a restart takes the players off the pitch, and back onto it") {
  admin.restart(Mode::sandbox, std::nullopt, std::nullopt);
  run(1s);
  CHECK(entities_of(Kind::ball).empty());
  CHECK(ada.client.body().land == Land::meadows);

  const auto corrections = ada.client.stats().corrections;
  const Point before = player(ada).at;
  ada.held[0] = {.heading = east, .walk = true};
  run(1s);
  CHECK(player(ada).at.x > before.x);
  CHECK(ada.client.stats().corrections == corrections);

  for (int twice = 0; twice < 2; ++twice) admin.restart(Mode::ball, std::nullopt, std::nullopt);
  run(1s);
  CHECK(ada.client.body().land == Land::pitch);
  CHECK(entities_of(Kind::ball).size() == 1);
  CHECK(ada.client.predicted_body(ball_id()));
}

TEST_CASE("a client that is too old for ball mode is never put on the pitch") {
  TestGame game;
  Guest& old = game.match.join(Hello{.name = "Old", .feature_level = 0});
  game.admin.restart(Mode::ball, std::nullopt, std::nullopt);
  CHECK(game.player(old).land == Land::meadows);

  game.run(1s);
  CHECK(old.client.ending().text.find("playing ball") != std::string::npos);
}

}  // namespace
}  // namespace cubes::testing
