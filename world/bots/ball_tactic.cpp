#include "world/bots/ball_tactic.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "world/shared/match.hpp"

namespace bots {
namespace {

using namespace cubes;

constexpr Fixed shooting_range = tiles(10);
constexpr Fixed blocking_range = tiles(3);
constexpr int aim_error = quarter_turn / 8;
constexpr int reaction_ticks = ticks_per_second / 4;
constexpr int max_lead_ticks = 24;

Point target_goal(Team team) {
  return pitch::own_goal(opponent_of(team));
}

// A player who has passed the ball must come round it first.
Fixed effort_to_reach(Point player, Point ball, Team team) {
  const bool past_the_ball = (player.z - ball.z) * pitch::own_end(team) < 0;
  return distance(player, ball) + (past_the_ball ? tiles(3) : 0);
}

Point attacking_spot(const Player& self, Point ball) {
  const Point forwards = target_goal(self.team) - ball;
  if (component(ball - self.at, forwards) > tile_side / 2) {
    return ball - with_length(forwards, tile_side / 2);
  }
  const Point sideways{forwards.z, 0, -forwards.x};
  const Fixed side = component(self.at - ball, sideways) < 0 ? -tile_side : tile_side;
  return ball - with_length(forwards, tile_side) + with_length(sideways, side);
}

// The direction nearest to `wanted` in which no player stands close enough to block a kick.
Angle open_direction(Point ball, Angle wanted, std::span<const Sighting> entities) {
  for (const int steps : {0, 1, -1, 2, -2, 3, -3, 4, -4}) {
    const auto angle = static_cast<Angle>(wanted + steps * quarter_turn / 4);
    const auto blocks = [&](const Sighting& other) {
      const Fixed ahead = component(other.entity.at - ball, along(angle, tile_side));
      return other.entity.kind == Kind::player && ahead > 0 && ahead < blocking_range &&
             within(other.entity.at, ball + along(angle, ahead), kick_reach);
    };
    if (std::ranges::none_of(entities, blocks)) return angle;
  }
  return wanted;
}

}  // namespace

Input BallTactic::next(const View& view, const Player& self) {
  const std::vector<Sighting> entities = view.entities();
  const std::optional<Sighting> seen = pitch::find_ball(entities);
  if (!seen) return {};
  const Point at = seen->entity.at;
  const Entity last = std::exchange(last_ball_, seen->entity).value_or(seen->entity);
  const Point moved = at - last.at;
  ticks_since_touch_ =
      last.swings == seen->entity.swings ? std::min(ticks_since_touch_ + 1, reaction_ticks) : 0;
  const Ball ball{at, within(moved, {}, tile_side / 2) ? moved : Point{}};

  const MatchStatus match = view.status().match;
  const std::optional<Point> ring = match_goal(view.level().map(), match, self);
  const bool paused = match.scoring_team != Team::none || match.phase == MatchPhase::results;

  if (--ticks_to_decision_ <= 0) {
    ticks_to_decision_ = random_.between(6, 12);
    if (random_.one_in(8)) dribbles_ = random_.one_in(2);
    const Point to = ring ? *ring : destination(self, ball, entities);
    const bool arrived = within(self.at, to, tile_side) && !within(self.at, ball.at, tiles(2));
    heading_ = arrived || (paused && !ring) ? std::nullopt : std::optional{bearing(self.at, to)};
  }

  Input input{.heading = heading_.value_or(0), .walk = heading_.has_value(), .run = true};
  input.jump = paused && match.scoring_team == self.team;
  if (!paused && ticks_since_touch_ == reaction_ticks) kick(self, ball, entities, input);
  return input;
}

Point BallTactic::destination(const Player& self, const Ball& ball,
                              std::span<const Sighting> entities) {
  const Fixed effort = effort_to_reach(self.at, ball.at, self.team);
  const Point home = pitch::own_goal(self.team);
  bool nearest = true;
  bool last = true;
  for (const auto& [id, other] : entities) {
    if (other.kind != Kind::player || other.team != self.team) continue;
    if (effort_to_reach(other.at, ball.at, self.team) < effort) {
      nearest = false;
    } else if (distance(other.at, home) < distance(self.at, home)) {
      last = false;
    }
  }

  if (nearest) {
    const int lead_ticks = std::min(distance(self.at, ball.at) / run_speed / 2, max_lead_ticks);
    return attacking_spot(self, ball.at + scaled(ball.speed, lead_ticks));
  }
  if (last) return home + with_length(ball.at - home, tiles(3));

  const Fixed open_side = ball.at.x < pitch::centre.x ? tiles(4) : -tiles(4);
  return ball.at + Point{open_side, 0, pitch::own_end(self.team) * tiles(3)};
}

void BallTactic::kick(const Player& self, const Ball& ball, std::span<const Sighting> entities,
                      Input& input) {
  const Point goal = target_goal(self.team);
  const bool in_reach = within(self.at, ball.at + scaled(ball.speed, 2), kick_reach) &&
                        std::abs(ball.at.y - self.at.y) < kick_reach;
  const bool behind_ball = component(ball.at - self.at, goal - ball.at) > 0;
  const bool in_danger = within(ball.at, pitch::own_goal(self.team), tiles(6));
  const bool in_range = within(ball.at, goal, shooting_range);
  if (self.attack_wait > 0 || !in_reach || !(behind_ball || in_danger)) return;
  if (dribbles_ && !in_range && !in_danger) return;

  const Angle aim = open_direction(ball.at, bearing(ball.at, goal), entities);
  input.aim = static_cast<Angle>(aim + random_.between(-aim_error, aim_error));
  (!in_range && random_.one_in(2) ? input.shoot : input.swing) = true;
}

}  // namespace bots
