#include "world/rules/modes/arena.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "world/shared/aim.hpp"
#include "world/shared/match.hpp"
#include "world/shared/movement.hpp"

namespace cubes {
namespace {

constexpr int boundary_damage = 10;
constexpr Tick boundary_interval_ticks = seconds(1) / 2;
// A pickup lasts as long, so the centre never has two sparks.
constexpr Tick spark_interval_ticks = seconds(45);
constexpr int streak_to_announce = 5;
// Every player gets each banner, and a large match has many streaks.
constexpr Tick streak_banner_interval_ticks = seconds(5);
// With more players no spot is far from all of them, and each search would cost more.
constexpr std::size_t max_players_for_spawn_search = 256;

// Both the camp and the arena are in the middle of their land.
void face_the_centre(const Map& map, Player& player) {
  player.facing = bearing(player.at, arena_centre(map));
}

}  // namespace

Arena::Arena(GameContext& context, HealthSystem& health, Pickups& pickups,
             const MatchSettings& settings)
    : context_{context}, health_{health}, pickups_{pickups}, flow_{context, settings} {
  health_.score_death = [this](Profile& victim, Profile* killer) { score_death(victim, killer); };
  start_warm_up();
}

Arena::~Arena() {
  health_.score_death = add_death_to_saved_scores;
}

MatchStatus Arena::status() const {
  MatchStatus status = flow_.status();
  status.radius_tiles = radius_tiles_;
  return status;
}

void Arena::on_join(Profile& profile, Player& player) {
  flow_.on_join(profile);
  fit_radius_to_players();

  const Spot spot = spot_for(profile);
  player.land = spot.land;
  player.at = spot.at;
  player.shielded = true;
  face_the_centre(context_.map(), player);
  show_match(profile, player);
  context_.invalidate_player_grid();
}

void Arena::on_attack(EntityId id) {
  context_.profiles.at(id).safe_until = 0;
}

void Arena::respawn(EntityId id) {
  place(id, spot_for(context_.profiles.at(id)));
}

void Arena::step() {
  const std::optional<MatchPhase> entered = flow_.step();
  if (entered == MatchPhase::warm_up) start_warm_up();
  if (entered == MatchPhase::playing) start_play();

  if (flow_.status().underway()) {
    if (context_.now % boundary_interval_ticks == 0) hurt_players_outside();
    if (context_.now >= next_spark_at_) {
      next_spark_at_ = context_.now + spark_interval_ticks;
      const Spot centre{arena_land, arena_centre(context_.map())};
      pickups_.drop(Kind::spark, open_spot(context_, centre, tile_side));
    }
  }

  const bool over = flow_.status().phase == MatchPhase::results;
  for (const Seat seat : context_.world.seats()) {
    context_.world.player(seat.id).shielded =
        over || context_.now < context_.profiles.at(seat.id).safe_until;
  }
}

void Arena::score_death(Profile& victim, Profile* killer) {
  ++victim.match.deaths;
  victim.match.streak = 0;
  victim.match.killed_by = (killer != nullptr ? *killer : victim).seat.id;
  if (killer == nullptr) return;

  const Player& body = context_.world.player(victim.seat.id);
  pickups_.drop(Kind::heart, {body.land, body.at});

  ++killer->match.kills;
  if (++killer->match.streak % streak_to_announce == 0 && flow_.status().underway() &&
      context_.now >= next_streak_banner_at_) {
    next_streak_banner_at_ = context_.now + streak_banner_interval_ticks;
    context_.announce(fmt::format("{} has {} kills in a row", killer->name, killer->match.streak));
  }
  flow_.add_point(*killer);
}

void Arena::start_warm_up() {
  ++context_.reset_count;
  pickups_.clear();
  for (const auto& [id, profile] : context_.profiles.all()) respawn(id);
}

void Arena::start_play() {
  pickups_.clear();
  next_spark_at_ = context_.now + seconds(10);
  radius_tiles_ = 0;
  fit_radius_to_players();

  // Single players start evenly round the edge, and teams on opposite sides.
  const auto& profiles = context_.profiles.all();
  const Angle first = random_angle(context_.random);
  int index = 0;
  for (const auto& [id, profile] : profiles) {
    const int share = static_cast<int>(2 * half_turn * index++ / std::ssize(profiles));
    const Team team = profile.match.team;
    const int turn = team == Team::none ? share : share / 6 + (team == Team::red ? 0 : half_turn);
    place(id, edge_spot(static_cast<Angle>(first + turn)));
  }
}

// The arena grows when players join a match, but never shrinks round those who are in it.
void Arena::fit_radius_to_players() {
  int root = 2;
  while (root * root < std::ssize(context_.profiles.all())) ++root;
  radius_tiles_ = std::clamp(10 + 3 * root, radius_tiles_, context_.map().size / 2 - 1);
}

void Arena::hurt_players_outside() {
  const MatchStatus match = status();
  for (const Seat seat : context_.world.seats()) {
    const Player& player = context_.world.player(seat.id);
    if (player.health > 0 && !in_arena(context_.map(), match, player.at)) {
      health_.apply_hit(seat.id, {.damage = boundary_damage});
    }
  }
}

void Arena::place(EntityId id, Spot spot) {
  health_.respawn(id, spot);
  Player& player = context_.world.player(id);
  player.rapid_ticks = 0;
  face_the_centre(context_.map(), player);
}

Spot Arena::spot_for(const Profile& profile) {
  if (!flow_.status().before_play()) return spot_away_from_opponents(profile);

  // Outside the rings, and on the side from which both are in view.
  const auto angle = static_cast<Angle>(half_turn + context_.random.between(-6000, 6000));
  const Point at =
      ready_ring(context_.map(), flow_.status(), Team::none) + along(angle, 9 * tile_side);
  const Land land = warm_up_land(flow_.status());
  return {land, snap_to_ground(context_.ground(land), at, side_of(Kind::player))};
}

Spot Arena::edge_spot(Angle angle) {
  const Point at = arena_centre(context_.map()) + along(angle, (radius_tiles_ - 4) * tile_side);
  const Spot open = open_spot(context_, {arena_land, at}, tile_side);
  if (in_arena(context_.map(), status(), open.at)) return open;
  return {arena_land, snap_to_ground(context_.ground(arena_land), at, side_of(Kind::player))};
}

Spot Arena::spot_away_from_opponents(const Profile& profile) {
  constexpr int directions = 8;
  const Angle first = random_angle(context_.random);
  if (context_.world.seats().size() > max_players_for_spawn_search) return edge_spot(first);

  Spot best;
  Fixed best_gap = -1;
  for (int i = 0; i < directions; ++i) {
    const Spot spot = edge_spot(static_cast<Angle>(first + i * eighth_turn));
    Fixed gap = shot_range;
    context_.player_grid().for_each_near(arena_land, spot.at, shot_range, [&](const auto& item) {
      const Player& other = context_.world.player(item.id);
      if (other.health > 0 && !are_team_mates(other.team, profile.match.team)) {
        gap = std::min(gap, distance(spot.at, item.at));
      }
    });
    if (gap > best_gap) {
      best_gap = gap;
      best = spot;
    }
  }
  return best;
}

}  // namespace cubes
