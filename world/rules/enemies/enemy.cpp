#include "world/rules/enemies/enemy.hpp"

#include <cstdlib>

#include "world/rules/enemies/pathfinding.hpp"

namespace cubes {
namespace {

struct Breed {
  /// In units a tick.
  Fixed speed = 0;
  /// It strikes from this far, and comes no nearer than two thirds of it.
  Fixed reach = 0;
  int wind_up_ticks = 0;
  int rest_ticks = 0;
  int damage = 0;
  Fixed knockback = 0;
};

// A hound outruns a player. The others can be left behind, but hit harder or from afar.
constexpr Breed hound_breed{run_speed * 9 / 8, 6 * tile_side / 5, 18, 48, 10, tile_side / 2};
constexpr Breed spitter_breed{walk_speed * 3 / 4, 13 * tile_side, 30, 90, 0, 0};
constexpr Breed brute_breed{walk_speed * 7 / 8, 2 * tile_side, 39, 51, 30, 4 * tile_side};

const Breed& breed_of(Kind kind) {
  if (kind == Kind::hound) return hound_breed;
  return kind == Kind::spitter ? spitter_breed : brute_breed;
}

constexpr Fixed notice_range = 14 * tile_side;
constexpr Fixed give_up_range = 28 * tile_side;
constexpr int think_ticks = 20;
// Each fits through a gap of one tile, however large it looks.
constexpr Fixed footprint = side_of(Kind::hound);

Point chest_of(const Player& player) {
  return player.at + Point{.y = side_of(Kind::player) * 3 / 4};
}

// Knocks two levels off each wall beside it.
void break_walls(Stage& stage, const Entity& breaker) {
  const Tile here = tile_at(breaker.at);
  const Height footing = breaker.at.y / level_height;

  for (int z = here.z - 1; z <= here.z + 1; ++z) {
    for (int x = here.x - 1; x <= here.x + 1; ++x) {
      const Height wall = stage.ground(breaker.land).height({x, z}).value_or(0) - footing;
      if (wall > 1 && reshape(stage.level, breaker.land, {x, z}, -2)) {
        stage.worked_patches.insert(patch_key(breaker.land, {x, z}));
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
      think_wait_{facing % think_ticks} {}

void Enemy::provoke(EntityId player) {
  if (!prey_) prey_ = player;
}

bool Enemy::suffer(const Blow& blow) {
  entity_.health = std::max(entity_.health - blow.damage, 0);
  ++entity_.hurts;

  // A brute shrugs off what would stagger the others.
  const bool heavy = entity_.kind == Kind::brute;
  if (blow.knockback > 0) shove(motion(), blow.direction, blow.knockback / (heavy ? 4 : 1));
  if (!alive() || (blow.knockback > 0 && !heavy)) wind_up_ = 0;

  if (!alive()) prey_.reset();
  return !alive();
}

void Enemy::step(Hunt& hunt) {
  if (prey_ &&
      (!hunt.wounds.is_prey(*prey_) || hunt.stage.world.player(*prey_).land != entity_.land)) {
    prey_.reset();
    wind_up_ = 0;
  }
  if (alive() && --think_wait_ <= 0 && wind_up_ == 0) choose_prey(hunt);
  if (rest_ > 0) --rest_;

  Effort effort;
  if (prey_) {
    const Player& prey = hunt.stage.world.player(*prey_);
    if (think_wait_ <= 0) plan(hunt, prey);

    effort.step = chase(hunt, prey) + elbow_room(hunt);
    effort.jump = blocked_ && entity_.kind != Kind::brute;
    prey_was_ = prey.at;
  } else if (think_wait_ <= 0) {
    think_wait_ = think_ticks;
  }

  blocked_ = advance(hunt.stage.ground(entity_.land), motion(), footprint, effort);
  entity_.winding_up = wind_up_ > 0;
}

void Enemy::choose_prey(Hunt& hunt) {
  Fixed range = notice_range;
  if (prey_) {
    // Another player has to be much nearer to draw it off.
    const Fixed gap = distance(entity_.at, hunt.stage.world.player(*prey_).at);
    range = std::min(range, gap / 2);
    if (gap > give_up_range) prey_.reset();
  }

  hunt.stage.player_grid().near(entity_.land, entity_.at, range, [&](const Grid::Pin& pin) {
    if (!within(entity_.at, pin.at, range - 1) || !hunt.wounds.is_prey(pin.id)) return;
    range = std::max(distance(entity_.at, pin.at), 1);
    prey_ = pin.id;
  });
}

void Enemy::plan(Hunt& hunt, const Player& prey) {
  const Ground ground = hunt.stage.ground(entity_.land);

  if (is_straight_walk(ground, entity_.at, prey.at)) {
    route_.clear();
  } else if (hunt.searches_left > 0) {
    --hunt.searches_left;
    route_ = find_route(ground, tile_at(entity_.at), tile_at(prey.at), entity_.kind == Kind::brute);
  } else {
    think_wait_ = 1 + hunt.stage.dice.below(think_ticks);
    return;
  }
  think_wait_ = think_ticks;
}

Point Enemy::chase(Hunt& hunt, const Player& prey) {
  const Breed& breed = breed_of(entity_.kind);
  const Ground ground = hunt.stage.ground(entity_.land);
  const bool in_reach = can_strike(ground, prey, 0);

  if (wind_up_ > 0) {
    if (--wind_up_ == 0) strike(hunt, prey);
    // Only a hound strikes on the run, so the others' blows can be dodged.
    if (entity_.kind != Kind::hound) return {};
  } else if (rest_ == 0 && (in_reach || (blocked_ && entity_.kind == Kind::brute))) {
    wind_up_ = breed.wind_up_ticks;
    if (in_reach) entity_.facing = bearing(entity_.at, prey.at);
    return {};
  }

  while (!route_.empty() && within(entity_.at, centre_of(route_.back()), tile_side / 5)) {
    route_.pop_back();
  }
  const bool arrived = in_reach && within(entity_.at, prey.at, breed.reach * 2 / 3);
  entity_.facing =
      bearing(entity_.at, arrived || route_.empty() ? prey.at : centre_of(route_.back()));
  return arrived ? Point{} : along(entity_.facing, breed.speed);
}

Point Enemy::elbow_room(const Hunt& hunt) const {
  std::optional<Point> crowder;
  hunt.pack.near(entity_.land, entity_.at, side_of(entity_.kind), [&](const Grid::Pin& pin) {
    if (pin.at != entity_.at) crowder = pin.at;
  });
  return crowder ? along(bearing(*crowder, entity_.at), walk_speed / 3) : Point{};
}

bool Enemy::can_strike(const Ground& ground, const Player& prey, Fixed slack) const {
  const Fixed reach = breed_of(entity_.kind).reach + slack;
  return within(entity_.at, prey.at, reach) && std::abs(prey.at.y - entity_.at.y) <= reach &&
         !ground.obstacle(mouth(), chest_of(prey));
}

void Enemy::strike(Hunt& hunt, const Player& prey) {
  const Breed& breed = breed_of(entity_.kind);
  rest_ = breed.rest_ticks;
  ++entity_.swings;

  if (entity_.kind == Kind::spitter) {
    // It leads its prey, so running straight is no defence, and changing course is.
    const Point stride = within(prey.at, prey_was_, 2 * run_speed) ? prey.at - prey_was_ : Point{};
    const int lead = distance(entity_.at, prey.at) / ember_speed * 3 / 4;
    const Point mark = chest_of(prey) + Point{stride.x * lead, 0, stride.z * lead};
    hunt.embers.spit({entity_.land, mouth()}, mark);
    entity_.facing = bearing(entity_.at, mark);
    return;
  }

  const Ground ground = hunt.stage.ground(entity_.land);
  if (can_strike(ground, prey, tile_side / 4)) {
    hunt.wounds.strike(*prey_, {breed.damage, breed.knockback, bearing(entity_.at, prey.at)});
  } else if (entity_.kind == Kind::brute) {
    break_walls(hunt.stage, entity_);
  }
}

Point Enemy::mouth() const {
  return entity_.at + Point{.y = side_of(entity_.kind) - tile_side / 16};
}

}  // namespace cubes
