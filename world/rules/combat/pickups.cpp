#include "world/rules/combat/pickups.hpp"

#include <cstdlib>

#include "world/shared/movement.hpp"

namespace cubes {
namespace {

constexpr std::size_t most_lying = 200;
constexpr Fixed pickup_reach = tile_side;
constexpr int heart_health = 35;

// A heart is left for those who need it.
bool wants(const Player& player, const Entity& pickup) {
  return player.health > 0 && std::abs(player.at.y - pickup.at.y) <= 3 * level_height &&
         (pickup.kind != Kind::heart || player.health < full_health);
}

void give(Player& player, Kind kind) {
  if (kind == Kind::heart) {
    player.health = std::min<int>(player.health + heart_health, full_health);
  } else {
    player.rapid_ticks = spark_ticks;
  }
}

}  // namespace

void Pickups::drop(Kind kind, Spot spot) {
  if (lying_.size() == most_lying) return;

  const Entity entity{.at = settle(stage_.ground(spot.land), spot.at, side_of(kind)),
                      .kind = kind,
                      .land = spot.land};
  if (const auto id = stage_.world.spawn(entity)) {
    lying_.push_back({*id, entity, stage_.now + seconds(45)});
  }
}

void Pickups::step() {
  std::vector<Pickup> kept;
  for (Pickup& pickup : lying_) {
    if (offer(pickup)) {
      kept.push_back(pickup);
    } else {
      stage_.world.despawn(pickup.id);
    }
  }
  lying_ = std::move(kept);
}

void Pickups::clear() {
  for (const Pickup& pickup : lying_) stage_.world.despawn(pickup.id);
  lying_.clear();
}

bool Pickups::offer(Pickup& pickup) {
  Entity& entity = pickup.entity;

  // It follows the ground as that is dug or raised.
  const Point resting = settle(stage_.ground(entity.land), entity.at, side_of(entity.kind));
  if (resting != entity.at) {
    entity.at = resting;
    stage_.world.set(pickup.id, entity);
  }

  Player* nearest = nullptr;
  stage_.player_grid().near(entity.land, entity.at, pickup_reach, [&](const Grid::Pin& pin) {
    Player& player = stage_.world.player(pin.id);
    if (!wants(player, entity)) return;
    if (nearest == nullptr || distance(player.at, entity.at) < distance(nearest->at, entity.at)) {
      nearest = &player;
    }
  });

  if (nearest != nullptr) give(*nearest, entity.kind);
  return nearest == nullptr && stage_.now < pickup.gone_at;
}

}  // namespace cubes
