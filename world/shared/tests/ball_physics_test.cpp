// The shared step of ball mode, with no server.
#include <doctest/doctest.h>

#include "net/base/random.hpp"
#include "tickwire/match.hpp"
#include "world/shared/game.hpp"

namespace cubes::ball_physics_test {
namespace {

constexpr Point middle{pitch::centre.x, 0, pitch::centre.z};

/// Body 0 is the ball, and the others are players.
struct Bodies {
  void step(int ticks = 1) {
    for (; ticks > 0; --ticks) {
      std::vector<tickwire::SharedBody<Body, BodyControls>> shared{{EntityId{1}, ball}};
      for (std::size_t i = 0; i < players.size(); ++i) {
        shared.push_back({static_cast<EntityId>(i + 2), players[i], controls.at(i)});
      }
      BallPhysics::Step step{shared};
      BallPhysics::step(step, tickwire::TestLevel<Cubes>{});
      ball = shared[0].body;
      for (std::size_t i = 0; i < players.size(); ++i) players[i] = shared[i + 1].body;
    }
  }

  Body ball{.at = middle, .is_ball = true};
  std::vector<Body> players;
  std::array<BodyControls, 12> controls{};
};

TEST_CASE_FIXTURE(Bodies,
                  "a dropped ball bounces lower each time, and a rolling one comes to rest") {
  ball.at.y = 4 * tile_side;
  ball.speed.x = 20 * ball_speed_scale;
  std::vector<Fixed> peaks{ball.at.y};
  for (int tick = 0; tick < 600; ++tick) {
    const bool rising = ball.speed.y > 0;
    step();
    if (rising && ball.speed.y <= 0) peaks.push_back(ball.at.y);
  }

  CHECK(peaks.size() >= 4);
  CHECK(std::ranges::adjacent_find(peaks, std::less_equal{}) == peaks.end());
  CHECK(ball.speed == Point{});
  CHECK(ball.at.x > middle.x + tile_side);
}

TEST_CASE_FIXTURE(Bodies, "a kick follows the aim from any side, and only a lob clears a player") {
  for (const bool lob : {false, true}) {
    ball = {.at = middle, .is_ball = true};
    players = {{.at = middle + Point{.z = tile_side}}, {.at = middle + Point{.z = 4 * tile_side}}};
    controls[0] = {.aim = quarter_turn, .kick = !lob, .lob = lob};
    step();
    controls[0] = {};
    CHECK(ball.toucher == EntityId{2});

    step(45);
    CHECK((ball.count == 1) == lob);
    CHECK((ball.at.z > players[1].at.z) == lob);
  }
}

TEST_CASE_FIXTURE(Bodies, "a running player bumps a standing one away") {
  players = {{.at = middle + Point{-2 * tile_side, 0, 3 * tile_side}},
             {.at = middle + Point{.z = 3 * tile_side}}};
  controls[0] = {.walk = true, .run = true};
  step(30);

  CHECK(players[1].at.x > middle.x + tile_side / 2);
  CHECK(distance(players[0].at, players[1].at) >= side_of(Kind::player));
}

TEST_CASE_FIXTURE(Bodies, "a shot scores only between the posts and below the bar") {
  const auto scores = [&](Fixed across, Fixed height) {
    ball = {.at = middle + Point{across, height, pitch::half_length - tile_side},
            .speed = {.z = 240 * ball_speed_scale},
            .is_ball = true};
    step(90);
    return pitch::scoring_team(ball.at) == Team::red;
  };

  CHECK(scores(0, 0));
  CHECK(scores(pitch::goal_half_width - pitch::ball_radius, 0));
  CHECK_FALSE(scores(pitch::goal_half_width - 20, 0));
  CHECK_FALSE(scores(pitch::goal_half_width + tile_side, 0));
  CHECK_FALSE(scores(0, pitch::goal_height));
}

TEST_CASE_FIXTURE(Bodies, "in a scrum nothing leaves the pitch, and every body survives the wire") {
  tickwire::Random random{3};
  players.assign(controls.size(), {.at = middle});
  for (int tick = 0; tick < 6000; ++tick) {
    for (std::size_t i = 0; i < players.size(); ++i) {
      if (!random.one_in(10)) continue;
      controls.at(i) = {bearing(players[i].at, ball.at),
                        static_cast<Angle>(random.next()),
                        true,
                        true,
                        random.one_in(6),
                        random.one_in(8),
                        random.one_in(8)};
    }
    step();

    std::vector<Body> all = players;
    all.push_back(ball);
    for (Body body : all) {
      const Point offset = body.at - middle;
      const bool past_line = std::abs(offset.z) > pitch::half_length;
      REQUIRE(std::abs(offset.x) < (past_line ? pitch::goal_half_width : pitch::half_width));
      REQUIRE(std::abs(offset.z) < pitch::half_length + pitch::goal_depth);
      body.facing = 0;
      REQUIRE(tickwire::detail::from_words<Body>(tickwire::detail::to_words(body)) == body);
    }
  }
}

TEST_CASE("merged controls keep each press with its aim, and guessed ones drop it") {
  const BodyControls lob{.heading = 1, .aim = half_turn, .walk = true, .jump = true, .lob = true};
  const BodyControls run{.heading = 2, .walk = true, .run = true};

  CHECK(BallPhysics::merge(lob, run) == BodyControls{2, half_turn, true, true, true, false, true});
  CHECK(BallPhysics::guess(lob, 1) == BodyControls{.heading = 1, .walk = true});
  CHECK(BallPhysics::guess(lob, Cubes::tick_rate) == BodyControls{});
}

}  // namespace
}  // namespace cubes::ball_physics_test
