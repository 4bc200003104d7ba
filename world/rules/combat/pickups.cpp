#include "world/rules/combat/pickups.hpp"

#include <cstdlib>

#include "world/shared/movement.hpp"

namespace cubes {
namespace {

constexpr std::size_t max_pickups = 200;
constexpr Fixed pickup_range = tile_side;
constexpr int heart_health = 35;

// A player at full health does not collect a heart.
bool can_collect(const Player& player, const Entity& pickup) {
  return player.health > 0 && std::abs(player.at.y - pickup.at.y) <= 3 * level_height &&
         (pickup.kind != Kind::heart || player.health < full_health);
}

void apply_pickup(Player& player, Kind kind) {
  if (kind == Kind::heart) {
    player.health = std::min<int>(player.health + heart_health, full_health);
  } else {
    player.rapid_ticks = spark_ticks;
  }
}

}  // namespace

void Pickups::drop(Kind kind, Spot spot) {
  if (pickups_.size() == max_pickups) return;

  const Entity entity{.at = snap_to_ground(context_.ground(spot.land), spot.at, side_of(kind)),
                      .kind = kind,
                      .land = spot.land};
  if (const auto id = context_.world.spawn(entity)) {
    pickups_.push_back({*id, entity, context_.now + seconds(45)});
  }
}

void Pickups::step() {
  std::vector<Pickup> kept;
  for (Pickup& pickup : pickups_) {
    if (update(pickup)) {
      kept.push_back(pickup);
    } else {
      context_.world.despawn(pickup.id);
    }
  }
  pickups_ = std::move(kept);
}

void Pickups::clear() {
  for (const Pickup& pickup : pickups_) context_.world.despawn(pickup.id);
  pickups_.clear();
}

bool Pickups::update(Pickup& pickup) {
  Entity& entity = pickup.entity;

  // Keep the pickup on the ground when its tile is dug or raised.
  const Point resting =
      snap_to_ground(context_.ground(entity.land), entity.at, side_of(entity.kind));
  if (resting != entity.at) {
    entity.at = resting;
    context_.world.set(pickup.id, entity);
  }

  Player* nearest = nullptr;
  context_.player_grid().for_each_near(entity.land, entity.at, pickup_range, [&](const auto& item) {
    Player& player = context_.world.player(item.id);
    if (!can_collect(player, entity)) return;
    if (nearest == nullptr || distance(player.at, entity.at) < distance(nearest->at, entity.at)) {
      nearest = &player;
    }
  });

  if (nearest != nullptr) apply_pickup(*nearest, entity.kind);
  return nearest == nullptr && context_.now < pickup.despawn_at;
}

}  // namespace cubes
