#include "world/rules/enemies/enemies.hpp"

namespace cubes {
namespace {

constexpr int max_searches_per_tick = 3;
constexpr Tick corpse_ticks = seconds(1) / 2;
constexpr Tick wave_timeout_ticks = seconds(8);

int points_for(Kind kind) {
  if (kind == Kind::hound) return 10;
  return kind == Kind::spitter ? 20 : 50;
}

}  // namespace

bool Enemies::spawn(Kind kind, Spot spot, GroupId group, std::optional<EntityId> target) {
  if (entries_.size() == max_enemies) return false;

  Enemy enemy{kind, spot, random_angle(context_.random)};
  const std::optional<EntityId> id = context_.world.spawn(enemy.entity());
  if (!id) return false;

  if (target) enemy.alert(*target);
  Entry& entry = entries_.emplace_back(Entry{*id, group, std::move(enemy), std::nullopt});
  if (group == wave_group) entry.despawn_at = context_.now + wave_timeout_ticks;
  return true;
}

int Enemies::count_alive(GroupId group) const {
  return static_cast<int>(std::ranges::count_if(entries_, [group](const Entry& entry) {
    return entry.group == group && entry.enemy.alive();
  }));
}

bool Enemies::apply_hit(EntityId id, const Hit& hit, Profile& attacker) {
  const auto victim = std::ranges::find(entries_, id, &Entry::id);
  if (victim == entries_.end() || !victim->enemy.alive()) return false;

  for (Entry& entry : entries_) {
    if (entry.group == victim->group && entry.enemy.alive()) entry.enemy.alert(attacker.seat.id);
  }

  if (victim->enemy.apply_hit(hit)) {
    victim->despawn_at = context_.now + corpse_ticks;
    ++attacker.score.kills;
    attacker.score.points += points_for(victim->enemy.entity().kind);
    drop_loot(victim->enemy.entity());
  }
  return true;
}

void Enemies::step() {
  std::erase_if(entries_, [this](const Entry& entry) {
    const bool gone = entry.despawn_at && *entry.despawn_at <= context_.now;
    if (gone) context_.world.despawn(entry.id);
    return gone;
  });

  std::vector<SpatialGrid::Item> items;
  for (const Entry& entry : entries_) {
    const Entity& entity = entry.enemy.entity();
    if (entry.enemy.alive()) items.push_back({entry.id, entity.land, entity.at, entity.kind});
  }
  grid_.rebuild(items);

  EnemyContext enemy_context{context_, health_, projectiles_, grid_, max_searches_per_tick};
  for (Entry& entry : entries_) {
    entry.enemy.step(entry.id, enemy_context);
    context_.world.set(entry.id, entry.enemy.entity());
    if (entry.group == wave_group && entry.enemy.has_target()) {
      entry.despawn_at = context_.now + wave_timeout_ticks;
    }
  }

  projectiles_.step();
  pickups_.step();
}

void Enemies::clear() {
  for (const Entry& entry : entries_) context_.world.despawn(entry.id);
  entries_.clear();
  projectiles_.clear();
  pickups_.clear();
}

void Enemies::drop_loot(const Entity& dead) {
  const int roll = context_.random.below(100);
  if (dead.kind == Kind::brute || roll < 25) {
    pickups_.drop(Kind::heart, {dead.land, dead.at});
  } else if (roll < 37) {
    pickups_.drop(Kind::spark, {dead.land, dead.at});
  }
}

}  // namespace cubes
