#include "world/bots/mission_tactic.hpp"

#include <algorithm>

#include "world/bots/targeting.hpp"
#include "world/shared/aim.hpp"
#include "world/shared/landmarks.hpp"

namespace bots {
namespace {

using namespace cubes;

constexpr int decisions_per_second = 10;
constexpr int max_wait_decisions = 15 * decisions_per_second;

constexpr Fixed danger_range = tiles(4);
constexpr Fixed ember_range = tiles(5);
constexpr Fixed fight_range = tiles(11);
constexpr Fixed pickup_range = tiles(10);
constexpr Fixed max_lead = tiles(8);

constexpr int ticks_before_digging = ticks_per_second / 4;
constexpr int ticks_between_raises = 10 * ticks_per_second;

// The nearest enemy that the ground does not hide.
const Sighting* choose_target(const View& view, const Player& self,
                              std::span<const Sighting> entities) {
  const Ground ground{view.level(), self.land};
  const Point eye = Cubes::body(self).centre();
  return nearest(entities, self, shot_range - tiles(1), [&](const Entity& entity) {
    return is_living_enemy(entity) && !ground.raycast(eye, entity.centre());
  });
}

void attack(const Player& self, const Entity& victim, Input& input) {
  input.aim = bearing(self.at, victim.at);
  input.swing = within(self.at, victim.at, swing_range);
  input.shoot = !input.swing;
}

}  // namespace

MissionTactic::MissionTactic(std::uint64_t seed)
    : random_{seed},
      goal_offset_{along(static_cast<Angle>(random_.next()), beacon_radius / 2)},
      side_{random_.sign()} {}

Input MissionTactic::next(const View& view, const Player& self) {
  if (self.health == 0) return {};

  std::vector<Sighting> entities;
  if (--ticks_to_decision_ <= 0) {
    ticks_to_decision_ = ticks_per_second / decisions_per_second;
    entities = view.entities();
    course_ = choose_course(view, self, entities);
  }

  Input input = course_ ? steering_.walk(self, course_->heading, course_->run) : Input{};
  const Sighting* victim = self.attack_wait == 0 ? choose_target(view, self, entities) : nullptr;
  if (victim != nullptr) {
    attack(self, victim->entity, input);
  } else if (course_) {
    edit_ground(self, input);
  }
  return input;
}

std::optional<MissionTactic::Course> MissionTactic::choose_course(const View& view,
                                                                  const Player& self,
                                                                  Sightings entities) {
  if (random_.one_in(3 * decisions_per_second)) side_ = -side_;
  if (const std::optional<Course> away = evade(self, entities)) return away;

  const Sighting* pickup = nearest(entities, self, pickup_range, [&](const Entity& entity) {
    return entity.kind == Kind::spark || (entity.kind == Kind::heart && self.health < full_health);
  });
  if (pickup != nullptr) return Course{bearing(self.at, pickup->entity.at), true};

  std::optional<Point> target = goal(view.level().map(), view.status(), self.land);
  if (!target) return std::nullopt;
  if (self.land == Land::ashlands) target = *target + goal_offset_;

  const bool arrived = self.land == Land::ashlands && within(self.at, *target, tiles(1));
  if (arrived || waits_for_others(self, entities, *target)) return std::nullopt;

  const Sighting* enemy = nearest(entities, self, fight_range, is_living_enemy);
  if (enemy == nullptr) return Course{bearing(self.at, *target), true};
  return Course{static_cast<Angle>(bearing(self.at, *target) + side_ * eighth_turn), false};
}

std::optional<MissionTactic::Course> MissionTactic::evade(const Player& self,
                                                          Sightings entities) const {
  if (const Sighting* enemy = nearest(entities, self, danger_range, is_living_enemy)) {
    const Angle away = bearing(enemy->entity.at, self.at);
    return Course{static_cast<Angle>(away + side_ * eighth_turn / 2), true};
  }

  const auto is_ember = [](const Entity& entity) { return entity.kind == Kind::ember; };
  if (const Sighting* ember = nearest(entities, self, ember_range, is_ember)) {
    return Course{static_cast<Angle>(bearing(self.at, ember->entity.at) + side_ * quarter_turn),
                  true};
  }
  return std::nullopt;
}

// The wait times out, so that an idle player cannot hold up the bots forever.
bool MissionTactic::waits_for_others(const Player& self, Sightings entities, Point target) {
  const Fixed behind = distance(self.at, target) + max_lead;
  const bool straggler = std::ranges::any_of(entities, [&](const Sighting& seen) {
    const Entity& other = seen.entity;
    return is_living_player(other) && other.land == self.land && !within(other.at, target, behind);
  });

  decisions_waited_ = straggler ? decisions_waited_ + 1 : 0;
  return straggler && decisions_waited_ < max_wait_decisions;
}

// Digs through walls that are too high to jump, and occasionally raises a tile behind the bot.
void MissionTactic::edit_ground(const Player& self, Input& input) {
  ticks_blocked_ = steering_.blocked() ? ticks_blocked_ + 1 : 0;
  if (self.edit_wait > 0) return;

  input.dig = ticks_blocked_ > ticks_before_digging;
  input.raise = !input.dig && random_.one_in(ticks_between_raises);
  input.aim = input.dig ? input.heading : static_cast<Angle>(input.heading + half_turn);
}

}  // namespace bots
