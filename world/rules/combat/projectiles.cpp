#include "world/rules/combat/projectiles.hpp"

#include <cstdlib>

namespace cubes {
namespace {

constexpr int projectile_damage = 15;
constexpr Fixed projectile_hit_range = (side_of(Kind::player) + side_of(Kind::ember)) / 2;

}  // namespace

void Projectiles::launch(Spot from, Point towards) {
  const Angle heading = bearing(from.at, towards);
  Point velocity = along(heading, projectile_speed);
  velocity.y =
      (towards.y - from.at.y) * projectile_speed / std::max(distance(from.at, towards), tile_side);

  const Entity entity{.at = from.at - Point{.y = side_of(Kind::ember) / 2},
                      .facing = heading,
                      .kind = Kind::ember,
                      .land = from.land};
  if (const auto id = context_.world.spawn(entity)) {
    projectiles_.push_back({*id, entity, velocity, context_.now + seconds(2)});
  }
}

void Projectiles::step() {
  std::vector<Projectile> kept;
  for (Projectile& projectile : projectiles_) {
    if (update(projectile)) {
      context_.world.set(projectile.id, projectile.entity);
      kept.push_back(projectile);
    } else {
      context_.world.despawn(projectile.id);
    }
  }
  projectiles_ = std::move(kept);
}

void Projectiles::clear() {
  for (const Projectile& projectile : projectiles_) context_.world.despawn(projectile.id);
  projectiles_.clear();
}

bool Projectiles::update(Projectile& projectile) {
  Entity& entity = projectile.entity;
  entity.at = entity.at + projectile.velocity;

  const std::optional<Height> below = context_.ground(entity.land).height(tile_at(entity.at));
  if (!below || entity.centre().y < *below * level_height) return false;

  std::optional<EntityId> victim;
  context_.player_grid().for_each_near(
      entity.land, entity.at, projectile_hit_range, [&](const auto& item) {
        const Fixed centre_y = item.at.y + side_of(Kind::player) / 2;
        if (!victim && std::abs(centre_y - entity.centre().y) <= projectile_hit_range &&
            health_.is_targetable(item.id)) {
          victim = item.id;
        }
      });

  if (victim) health_.apply_hit(*victim, {.damage = projectile_damage});
  return !victim && context_.now < projectile.despawn_at;
}

}  // namespace cubes
