#include "world/rules/combat/projectiles.hpp"

#include <cstdlib>

namespace cubes {
namespace {

constexpr int ember_damage = 15;
constexpr Fixed touch = (side_of(Kind::player) + side_of(Kind::ember)) / 2;

}  // namespace

void Embers::spit(Spot from, Point towards) {
  const Angle heading = bearing(from.at, towards);
  Point velocity = along(heading, ember_speed);
  velocity.y =
      (towards.y - from.at.y) * ember_speed / std::max(distance(from.at, towards), tile_side);

  const Entity entity{.at = from.at - Point{.y = side_of(Kind::ember) / 2},
                      .facing = heading,
                      .kind = Kind::ember,
                      .land = from.land};
  if (const auto id = stage_.world.spawn(entity)) {
    flying_.push_back({*id, entity, velocity, stage_.now + seconds(2)});
  }
}

void Embers::step() {
  std::vector<Ember> kept;
  for (Ember& ember : flying_) {
    if (fly(ember)) {
      stage_.world.set(ember.id, ember.entity);
      kept.push_back(ember);
    } else {
      stage_.world.despawn(ember.id);
    }
  }
  flying_ = std::move(kept);
}

void Embers::clear() {
  for (const Ember& ember : flying_) stage_.world.despawn(ember.id);
  flying_.clear();
}

bool Embers::fly(Ember& ember) {
  Entity& entity = ember.entity;
  entity.at = entity.at + ember.velocity;

  const std::optional<Height> below = stage_.ground(entity.land).height(tile_at(entity.at));
  if (!below || entity.centre().y < *below * level_height) return false;

  std::optional<EntityId> victim;
  stage_.player_grid().near(entity.land, entity.at, touch, [&](const Grid::Pin& pin) {
    const Fixed middle = pin.at.y + side_of(Kind::player) / 2;
    if (!victim && std::abs(middle - entity.centre().y) <= touch && wounds_.is_prey(pin.id)) {
      victim = pin.id;
    }
  });

  if (victim) wounds_.strike(*victim, {.damage = ember_damage});
  return !victim && stage_.now < ember.gone_at;
}

}  // namespace cubes
