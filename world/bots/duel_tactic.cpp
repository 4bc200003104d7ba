#include "world/bots/duel_tactic.hpp"

#include "world/bots/targeting.hpp"
#include "world/shared/aim.hpp"

namespace bots {
namespace {

using namespace cubes;

constexpr Fixed duel_radius = tiles(8);
constexpr Fixed min_opponent_distance = tiles(4);

std::optional<Point> nearest_opponent(const View& view, const Player& self) {
  const std::vector<Sighting> entities = view.entities();
  const Sighting* opponent = nearest(entities, self, shot_range, is_living_player);
  return opponent != nullptr ? std::optional{opponent->entity.at} : std::nullopt;
}

}  // namespace

Input DuelTactic::next(const View& view, const Player& self) {
  if (self.health == 0) return {};

  if (--ticks_to_turn_ < 0) strafe(view, self);
  Input input = steering_.walk_avoiding_gate(view.level().map(), self, heading_, true);

  if (--ticks_to_shot_ < 0 && self.attack_wait == 0) {
    ticks_to_shot_ = random_.between(shot_ticks, 3 * shot_ticks);
    if (const std::optional<Point> opponent = nearest_opponent(view, self)) {
      input.shoot = true;
      input.aim = bearing(self.at, *opponent);
    }
  }
  return input;
}

void DuelTactic::strafe(const View& view, const Player& self) {
  ticks_to_turn_ = random_.between(ticks_per_second / 2, 3 * ticks_per_second / 2);
  side_ = -side_;

  const Point camp = camp_of(view.level().map());
  const std::optional<Point> opponent = nearest_opponent(view, self);
  if (!opponent || !within(self.at, camp, duel_radius)) {
    heading_ = bearing(self.at, camp) + side_ * eighth_turn;
  } else {
    const bool too_near = within(self.at, *opponent, min_opponent_distance);
    heading_ = bearing(self.at, *opponent) + side_ * (quarter_turn + (too_near ? eighth_turn : 0));
  }
}

}  // namespace bots
