#include "world/rules/enemies/enemies.hpp"

namespace cubes {
namespace {

constexpr int searches_per_tick = 3;
constexpr Tick corpse_ticks = seconds(1) / 2;
constexpr Tick stray_ticks = seconds(8);

int points_for(Kind kind) {
  if (kind == Kind::hound) return 10;
  return kind == Kind::spitter ? 20 : 50;
}

}  // namespace

bool Horde::spawn(Kind kind, Spot spot, Band band, std::optional<EntityId> prey) {
  if (soldiers_.size() == most_enemies) return false;

  Enemy enemy{kind, spot, stage_.dice.angle()};
  const std::optional<EntityId> id = stage_.world.spawn(enemy.entity());
  if (!id) return false;

  if (prey) enemy.provoke(*prey);
  Soldier& soldier = soldiers_.emplace_back(Soldier{*id, band, std::move(enemy), std::nullopt});
  if (band == strays) soldier.gone_at = stage_.now + stray_ticks;
  return true;
}

int Horde::living(Band band) const {
  return static_cast<int>(std::ranges::count_if(soldiers_, [band](const Soldier& soldier) {
    return soldier.band == band && soldier.enemy.alive();
  }));
}

bool Horde::strike(EntityId id, const Blow& blow, Person& attacker) {
  const auto victim = std::ranges::find(soldiers_, id, &Soldier::id);
  if (victim == soldiers_.end() || !victim->enemy.alive()) return false;

  for (Soldier& soldier : soldiers_) {
    if (soldier.band == victim->band && soldier.enemy.alive())
      soldier.enemy.provoke(attacker.seat.id);
  }

  if (victim->enemy.suffer(blow)) {
    victim->gone_at = stage_.now + corpse_ticks;
    ++attacker.score.kills;
    attacker.score.points += points_for(victim->enemy.entity().kind);
    drop_loot(victim->enemy.entity());
  }
  return true;
}

void Horde::step() {
  std::erase_if(soldiers_, [this](const Soldier& soldier) {
    const bool gone = soldier.gone_at && *soldier.gone_at <= stage_.now;
    if (gone) stage_.world.despawn(soldier.id);
    return gone;
  });

  std::vector<Grid::Pin> pins;
  for (const Soldier& soldier : soldiers_) {
    const Entity& entity = soldier.enemy.entity();
    if (soldier.enemy.alive()) pins.push_back({soldier.id, entity.land, entity.at});
  }
  pack_.fill(pins);

  Hunt hunt{stage_, wounds_, embers_, pack_, searches_per_tick};
  for (Soldier& soldier : soldiers_) {
    soldier.enemy.step(hunt);
    stage_.world.set(soldier.id, soldier.enemy.entity());
    if (soldier.band == strays && soldier.enemy.hunting())
      soldier.gone_at = stage_.now + stray_ticks;
  }

  embers_.step();
  pickups_.step();
}

void Horde::clear() {
  for (const Soldier& soldier : soldiers_) stage_.world.despawn(soldier.id);
  soldiers_.clear();
  embers_.clear();
  pickups_.clear();
}

void Horde::drop_loot(const Entity& fallen) {
  const int roll = stage_.dice.below(100);
  if (fallen.kind == Kind::brute || roll < 25) {
    pickups_.drop(Kind::heart, {fallen.land, fallen.at});
  } else if (roll < 37) {
    pickups_.drop(Kind::spark, {fallen.land, fallen.at});
  }
}

}  // namespace cubes
