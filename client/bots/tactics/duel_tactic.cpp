#include "client/bots/tactics/duel_tactic.hpp"

#include "client/bots/tactics/targeting.hpp"
#include "world/shared/aim.hpp"

namespace bots {
namespace {

using namespace cubes;

constexpr Fixed duel_radius = tiles(8);
constexpr Fixed min_opponent_distance = tiles(4);

std::optional<Point> nearest_opponent(const Client& client, const Player& self) {
  const std::vector<Sighting> view = client.entities();
  const Sighting* opponent = nearest(view, self, shot_range, is_living_player);
  return opponent != nullptr ? std::optional{opponent->entity.at} : std::nullopt;
}

}  // namespace

Input DuelTactic::next(const Client& client, const Player& self) {
  if (self.health == 0) return {};

  if (--ticks_to_turn_ < 0) strafe(client, self);
  Input input = steering_.walk_avoiding_gate(client.level().map(), self, heading_, true);

  if (--ticks_to_shot_ < 0 && self.attack_wait == 0) {
    ticks_to_shot_ = random_.between(shot_ticks, 3 * shot_ticks);
    if (const std::optional<Point> opponent = nearest_opponent(client, self)) {
      input.shoot = true;
      input.aim = bearing(self.at, *opponent);
    }
  }
  return input;
}

void DuelTactic::strafe(const Client& client, const Player& self) {
  ticks_to_turn_ = random_.between(ticks_per_second / 2, 3 * ticks_per_second / 2);
  side_ = -side_;

  const Point camp = camp_of(client.level().map());
  const std::optional<Point> opponent = nearest_opponent(client, self);
  if (!opponent || !within(self.at, camp, duel_radius)) {
    heading_ = bearing(self.at, camp) + side_ * eighth_turn;
  } else {
    const bool too_near = within(self.at, *opponent, min_opponent_distance);
    heading_ = bearing(self.at, *opponent) + side_ * (quarter_turn + (too_near ? eighth_turn : 0));
  }
}

}  // namespace bots
