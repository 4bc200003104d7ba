#include "world/shared/ball_physics.hpp"

#include <algorithm>
#include <vector>

#include "world/shared/game.hpp"
#include "world/shared/pitch_walls.hpp"

namespace cubes {
namespace {

using SharedBody = tickwire::SharedBody<Body, BodyControls>;

// Lengths are in units, and times in ticks.
constexpr Fixed player_side = side_of(Kind::player);
constexpr Fixed player_radius = 400;
constexpr Fixed ground_acceleration = 12;
constexpr Fixed air_acceleration = 4;
constexpr Fixed player_gravity = 8;
constexpr Fixed player_jump_speed = 135;
// Each player takes this share of the speed at which they meet, so a bump throws both back.
constexpr int bump_percent = 120;
constexpr Fixed max_bump = 180;
// For each player. Only a crowd of hundreds needs more, and then some players overlap.
constexpr std::size_t max_bump_tests = 32;

// A kick hits the ball on any of its first ticks, so that it need not be timed exactly.
constexpr int kick_ticks = 24;
constexpr int kick_active_ticks = 8;
constexpr Point kick_speed{.x = 240, .y = 35};
constexpr Point lob_speed{.x = 150, .y = 150};
// The ball passes through its last toucher for this long. So a player can kick it from any side,
// and cannot trap it against the boards.
constexpr int touch_ticks = 12;

constexpr Fixed ball_gravity = 6;
constexpr Fixed min_rebound_speed = 36;
constexpr Fixed header_speed = 80;
constexpr Fixed min_bounce_speed = 20;
constexpr int floor_bounce_percent = 62;
constexpr int board_bounce_percent = 75;
// Below the ball's radius, so that it cannot pass through the boards in one tick.
constexpr Fixed max_ball_speed = 340;

// After this long without news, a player is assumed to have stopped.
constexpr int max_guess_ticks = 30;

Point level_part(Point vector) {
  return {vector.x, 0, vector.z};
}

Point limited(Point vector, Fixed max_length) {
  if (within(vector, {}, max_length)) return vector;
  return with_length(vector, max_length) + Point{.y = vector.y};
}

void start_kick(Body& player, const BodyControls& controls) {
  if (player.wait > 0) --player.wait;
  if (player.wait == 0 && (controls.kick || controls.lob)) {
    player.wait = kick_ticks;
    ++player.count;
    player.facing = controls.aim;
    player.lobbing = !controls.kick;
  } else if (player.wait < kick_ticks - kick_active_ticks) {
    if (controls.walk) player.facing = controls.heading;
    player.lobbing = false;
  }
}

void run(Body& player, const BodyControls& controls) {
  const bool standing = player.at.y == 0;
  const Point wanted =
      controls.walk ? along(controls.heading, controls.run ? run_speed : walk_speed) : Point{};
  player.speed = player.speed + limited(wanted - level_part(player.speed),
                                        standing ? ground_acceleration : air_acceleration);
  if (standing && controls.jump) player.speed.y = player_jump_speed;

  player.at = player.at + player.speed;
  player.at.y = std::max(player.at.y, 0);
  player.speed.y = player.at.y == 0 ? 0 : player.speed.y - player_gravity;
}

// All bumps are found before any is applied. The result then does not depend on their order, nor on
// distant players, whom a client may not have.
void bump(std::vector<SharedBody*>& players) {
  std::ranges::sort(players, {},
                    [](const SharedBody* each) { return std::pair{each->body.at.x, each->id}; });
  struct Push {
    Point offset;
    Point speed;
  };
  std::vector<Push> pushes(players.size());

  for (std::size_t i = 0; i < players.size(); ++i) {
    const Body& one = players[i]->body;
    for (std::size_t j = i + 1; j < std::min(players.size(), i + max_bump_tests); ++j) {
      const Body& other = players[j]->body;
      const Point gap = other.at - one.at;
      if (gap.x >= 2 * player_radius) break;
      if (std::abs(gap.y) >= player_side || !within(gap, {}, 2 * player_radius - 1)) continue;

      const Point offset = with_length(gap, player_radius - distance(gap, {}) / 2);
      const Fixed closing = std::max(component(one.speed - other.speed, gap), 0);
      const Point speed = with_length(gap, closing * bump_percent / 100);
      pushes[i] = {pushes[i].offset - offset, pushes[i].speed - speed};
      pushes[j] = {pushes[j].offset + offset, pushes[j].speed + speed};
    }
  }

  for (std::size_t i = 0; i < players.size(); ++i) {
    Body& player = players[i]->body;
    player.at = player.at + limited(pushes[i].offset, max_bump);
    player.speed = limited(player.speed + pushes[i].speed, max_bump);
  }
}

// How fast the ball moves away from the player.
Fixed parting_speed(const Body& player, const Body& ball) {
  return component(ball.speed - scaled(player.speed, ball_speed_scale), ball.at - player.at) /
         ball_speed_scale;
}

bool collides(const SharedBody& player, const Body& ball) {
  const Fixed above = ball.at.y - player.body.at.y;
  return (ball.toucher != player.id || ball.wait == 0) &&
         within(player.body.at, ball.at, player_radius + pitch::ball_radius) &&
         above < player_side && above > -2 * pitch::ball_radius &&
         parting_speed(player.body, ball) < min_rebound_speed / 2;
}

// One player touches the ball in a tick. A kick beats a collision, and otherwise the nearest wins.
SharedBody* find_toucher(const std::vector<SharedBody*>& players, const Body& ball) {
  SharedBody* best = nullptr;
  std::tuple<bool, Fixed, EntityId> best_rank;
  for (SharedBody* const player : players) {
    const bool kicks = can_kick(player->body, ball);
    if (!kicks && !collides(*player, ball)) continue;
    const std::tuple rank{!kicks, distance(player->body.at, ball.at), player->id};
    if (best != nullptr && best_rank < rank) continue;
    best = player;
    best_rank = rank;
  }
  return best;
}

void touch(SharedBody& toucher, Body& ball) {
  Body& player = toucher.body;
  if (can_kick(player, ball)) {
    const Point speed = scaled(player.lobbing ? lob_speed : kick_speed, ball_speed_scale);
    ball.speed = along(player.facing, speed.x) + Point{.y = speed.y};
    player.wait = kick_ticks - kick_active_ticks;
  } else {
    const Fixed parting = parting_speed(player, ball);
    const Fixed change = std::max(-parting / 2, min_rebound_speed) - parting;
    ball.speed = limited(ball.speed + with_length(ball.at - player.at, change * ball_speed_scale),
                         max_ball_speed * ball_speed_scale);
    if (ball.at.y - player.at.y > player_side / 2) ball.speed.y = header_speed * ball_speed_scale;
  }
  ball.toucher = toucher.id;
  ball.wait = touch_ticks;
  ++ball.count;
}

void roll(Body& ball) {
  ball.at = ball.at + scaled(ball.speed, 1, ball_speed_scale);
  ball.speed.y -= ball_gravity * ball_speed_scale;
  if (ball.at.y <= 0) {
    const Fixed rebound = -ball.speed.y * floor_bounce_percent / 100;
    ball.at.y = 0;
    ball.speed.y = rebound < min_bounce_speed * ball_speed_scale ? 0 : rebound;
  }

  // Rounding towards zero adds a constant drag, which brings the ball to rest.
  const bool in_net = pitch::scoring_team(ball.at) != Team::none;
  const int kept_per_mille = in_net ? 900 : (ball.at.y == 0 ? 987 : 997);
  ball.speed = scaled(level_part(ball.speed), kept_per_mille, 1000) + Point{.y = ball.speed.y};
  pitch::keep_inside(ball.at, ball.speed, pitch::ball_radius, in_net ? 20 : board_bounce_percent);
}

}  // namespace

bool can_kick(const Body& player, const Body& ball) {
  const Fixed above = ball.at.y - player.at.y;
  return player.wait > kick_ticks - kick_active_ticks && within(player.at, ball.at, kick_reach) &&
         std::abs(above) < kick_reach;
}

void BallPhysics::step(Step& step, const Level& /*level*/) {
  std::vector<SharedBody*> players;
  players.reserve(step.bodies.size());
  for (SharedBody& each : step.bodies) {
    if (!each.controls) continue;
    start_kick(each.body, *each.controls);
    run(each.body, *each.controls);
    players.push_back(&each);
  }

  bump(players);
  for (SharedBody* const player : players) {
    pitch::keep_inside(player->body.at, player->body.speed, player_radius, 0);
  }

  for (SharedBody& each : step.bodies) {
    if (each.controls) continue;
    if (each.body.wait > 0) --each.body.wait;
    if (SharedBody* const toucher = find_toucher(players, each.body)) touch(*toucher, each.body);
    roll(each.body);
  }
}

Body BallPhysics::player_body(const Player& player) {
  return {.at = player.at - Point{.y = pitch::centre.y},
          .speed = {player.push_x, player.rise, player.push_z},
          .facing = player.facing,
          .wait = player.attack_wait,
          .count = player.swings,
          .warp = player.warp,
          .lobbing = player.lobbing};
}

void BallPhysics::set_body(Player& player, const Body& body) {
  player.at = body.at + Point{.y = pitch::centre.y};
  player.push_x = body.speed.x;
  player.rise = body.speed.y;
  player.push_z = body.speed.z;
  player.facing = body.facing;
  player.attack_wait = body.wait;
  player.swings = body.count;
  player.lobbing = body.lobbing;
}

void BallPhysics::draw(const Body& body, Entity& entity) {
  entity.at = body.at + Point{.y = pitch::centre.y};
  entity.facing = body.facing;
  entity.swings = body.count;
  entity.kind = body.is_ball ? Kind::ball : Kind::player;
  entity.land = Land::pitch;
  entity.warp = body.warp;
}

BodyControls BallPhysics::controls(const Input& input) {
  return {.heading = input.walk ? input.heading : Angle{},
          .aim = input.swing || input.shoot ? input.aim : Angle{},
          .walk = input.walk,
          .run = input.run,
          .jump = input.jump,
          .kick = input.swing,
          .lob = input.shoot};
}

BodyControls BallPhysics::merge(const Controls& earlier, const Controls& later) {
  Controls merged = later;
  merged.jump = earlier.jump || later.jump;
  if (!later.kick && !later.lob) {
    merged.aim = earlier.aim;
    merged.kick = earlier.kick;
    merged.lob = earlier.lob;
  }
  return merged;
}

BodyControls BallPhysics::guess(const Controls& last, int ticks) {
  if (ticks > max_guess_ticks) return {};
  return {.heading = last.heading, .walk = last.walk, .run = last.run};
}

}  // namespace cubes
