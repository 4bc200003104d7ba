#include "world/rules/enemies/enemy.hpp"

#include <cstdlib>

#include "world/rules/enemies/pathfinding.hpp"

namespace cubes {
namespace {

struct EnemyStats {
  /// In units per tick.
  Fixed speed = 0;
  /// The attack range. The enemy stops approaching at two thirds of it.
  Fixed range = 0;
  int wind_up_ticks = 0;
  int cooldown_ticks = 0;
  int damage = 0;
  Fixed knockback = 0;
};

// A hound outruns a player. The others are slower, but hit harder or from a distance.
constexpr EnemyStats hound_stats{run_speed * 9 / 8, 6 * tile_side / 5, 18, 48, 10, tile_side / 2};
constexpr EnemyStats spitter_stats{walk_speed * 3 / 4, 13 * tile_side, 30, 90, 0, 0};
constexpr EnemyStats brute_stats{walk_speed * 7 / 8, 2 * tile_side, 39, 51, 30, 4 * tile_side};

const EnemyStats& stats_of(Kind kind) {
  if (kind == Kind::hound) return hound_stats;
  return kind == Kind::spitter ? spitter_stats : brute_stats;
}

constexpr Fixed aggro_range = 14 * tile_side;
constexpr Fixed give_up_range = 28 * tile_side;
constexpr int think_interval_ticks = 20;
// Every enemy fits through a gap of one tile, however large it looks.
constexpr Fixed enemy_collision_side = side_of(Kind::hound);

Point aim_point_of(const Player& player) {
  return player.at + Point{.y = side_of(Kind::player) * 3 / 4};
}

// Lowers each wall next to `breaker` by two levels.
void break_walls(GameContext& context, const Entity& breaker) {
  const Tile here = tile_at(breaker.at);
  const Height floor_height = breaker.at.y / level_height;

  for (int z = here.z - 1; z <= here.z + 1; ++z) {
    for (int x = here.x - 1; x <= here.x + 1; ++x) {
      const Height wall = context.ground(breaker.land).height({x, z}).value_or(0) - floor_height;
      if (wall > 1 && change_height(context.level, breaker.land, {x, z}, -2)) {
        context.dirty_patches.insert(patch_key(breaker.land, {x, z}));
      }
    }
  }
}

}  // namespace

Enemy::Enemy(Kind kind, Spot spot, Angle facing)
    : entity_{.at = spot.at,
              .facing = facing,
              .kind = kind,
              .land = spot.land,
              .health = static_cast<std::uint8_t>(max_health(kind))},
      separation_{facing},
      think_wait_{facing % think_interval_ticks} {}

void Enemy::alert(EntityId player) {
  if (!target_) target_ = player;
}

bool Enemy::apply_hit(const Hit& hit) {
  entity_.health = std::max(entity_.health - hit.damage, 0);
  ++entity_.hurts;

  // A brute takes less knockback, and a hit does not interrupt its attack.
  const bool heavy = entity_.kind == Kind::brute;
  if (hit.knockback > 0) apply_knockback(motion(), hit.direction, hit.knockback / (heavy ? 4 : 1));
  if (!alive() || (hit.knockback > 0 && !heavy)) wind_up_ = 0;

  if (!alive()) target_.reset();
  return !alive();
}

void Enemy::step(EntityId id, EnemyContext& context) {
  if (target_ && (!context.health.is_targetable(*target_) ||
                  context.game.world.player(*target_).land != entity_.land)) {
    target_.reset();
    wind_up_ = 0;
  }
  if (alive() && --think_wait_ <= 0 && wind_up_ == 0) choose_target(context);
  if (cooldown_ > 0) --cooldown_;

  if (alive()) separation_.find_neighbours(context.enemy_grid, {id, entity_});

  MoveIntent intent;
  if (target_) {
    const Player& target = context.game.world.player(*target_);
    if (think_wait_ <= 0) plan_path(context, target);

    intent.step = separation_.steer(chase(context, target), target.at);
    intent.jump = blocked_ && entity_.kind != Kind::brute;
    previous_target_at_ = target.at;
  } else if (think_wait_ <= 0) {
    think_wait_ = think_interval_ticks;
  }

  if (alive()) intent.step = intent.step + separation_.push();
  blocked_ = step_motion(context.game.ground(entity_.land), motion(), enemy_collision_side, intent);
  entity_.winding_up = wind_up_ > 0;
}

void Enemy::choose_target(EnemyContext& context) {
  Fixed range = aggro_range;
  if (target_) {
    // Switch targets only for a player at less than half the distance.
    const Fixed gap = distance(entity_.at, context.game.world.player(*target_).at);
    range = std::min(range, gap / 2);
    if (gap > give_up_range) target_.reset();
  }

  context.game.player_grid().for_each_near(entity_.land, entity_.at, range, [&](const auto& item) {
    if (!within(entity_.at, item.at, range - 1) || !context.health.is_targetable(item.id)) return;
    range = std::max(distance(entity_.at, item.at), 1);
    target_ = item.id;
  });
}

void Enemy::plan_path(EnemyContext& context, const Player& target) {
  const Ground ground = context.game.ground(entity_.land);

  if (is_straight_walk(ground, entity_.at, target.at)) {
    path_.clear();
  } else if (context.searches_left > 0) {
    --context.searches_left;
    path_ = find_path(ground, tile_at(entity_.at), tile_at(target.at), entity_.kind == Kind::brute);
  } else {
    think_wait_ = 1 + context.game.random.below(think_interval_ticks);
    return;
  }
  think_wait_ = think_interval_ticks;
}

Point Enemy::chase(EnemyContext& context, const Player& target) {
  const EnemyStats& stats = stats_of(entity_.kind);
  const Ground ground = context.game.ground(entity_.land);
  const bool in_range = can_attack(ground, target, 0);

  if (wind_up_ > 0) {
    if (--wind_up_ == 0) attack(context, target);
    // Only a hound keeps moving during its wind-up, so the others' attacks can be dodged.
    if (entity_.kind != Kind::hound) return {};
  } else if (cooldown_ == 0 && (in_range || (blocked_ && entity_.kind == Kind::brute))) {
    wind_up_ = stats.wind_up_ticks;
    if (in_range) entity_.facing = bearing(entity_.at, target.at);
    return {};
  }

  while (!path_.empty() && within(entity_.at, centre_of(path_.back()), tile_side / 5)) {
    path_.pop_back();
  }
  const bool arrived = in_range && within(entity_.at, target.at, stats.range * 2 / 3);
  entity_.facing =
      bearing(entity_.at, arrived || path_.empty() ? target.at : centre_of(path_.back()));
  return arrived ? Point{} : along(entity_.facing, stats.speed);
}

bool Enemy::can_attack(const Ground& ground, const Player& target, Fixed margin) const {
  const Fixed range = stats_of(entity_.kind).range + margin;
  return within(entity_.at, target.at, range) && std::abs(target.at.y - entity_.at.y) <= range &&
         !ground.raycast(attack_origin(), aim_point_of(target));
}

void Enemy::attack(EnemyContext& context, const Player& target) {
  const EnemyStats& stats = stats_of(entity_.kind);
  cooldown_ = stats.cooldown_ticks;
  ++entity_.swings;

  if (entity_.kind == Kind::spitter) {
    // Aim ahead of the target, so that a player has to change course to dodge.
    const Point velocity = within(target.at, previous_target_at_, 2 * run_speed)
                               ? target.at - previous_target_at_
                               : Point{};
    const int lead_ticks = distance(entity_.at, target.at) / projectile_speed * 3 / 4;
    const Point aim_point =
        aim_point_of(target) + Point{velocity.x * lead_ticks, 0, velocity.z * lead_ticks};
    context.projectiles.launch({entity_.land, attack_origin()}, aim_point);
    entity_.facing = bearing(entity_.at, aim_point);
    return;
  }

  const Ground ground = context.game.ground(entity_.land);
  if (can_attack(ground, target, tile_side / 4)) {
    context.health.apply_hit(*target_,
                             {stats.damage, stats.knockback, bearing(entity_.at, target.at)});
  } else if (entity_.kind == Kind::brute) {
    break_walls(context.game, entity_);
  }
}

Point Enemy::attack_origin() const {
  return entity_.at + Point{.y = side_of(entity_.kind) - tile_side / 16};
}

}  // namespace cubes
