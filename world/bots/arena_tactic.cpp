#include "world/bots/arena_tactic.hpp"

#include "world/bots/targeting.hpp"
#include "world/shared/aim.hpp"
#include "world/shared/match.hpp"

namespace bots {
namespace {

using namespace cubes;

constexpr int ticks_per_decision = ticks_per_second / 10;
constexpr int reaction_decisions = 4;
// About 6 degrees, so that half of the shots from 10 tiles away miss.
constexpr int max_aim_error = quarter_turn / 15;
constexpr int health_to_seek_heart = 60;

}  // namespace

ArenaTactic::ArenaTactic(std::uint64_t seed)
    : random_{seed},
      fighting_range_{tiles(random_.one_in(3) ? 1 : random_.between(4, 9))},
      decisions_to_attack_{reaction_decisions} {}

Input ArenaTactic::next(const View& view, const Player& self) {
  if (self.health == 0) return {};

  Input input;
  if (--ticks_to_decision_ <= 0) {
    ticks_to_decision_ = ticks_per_decision;
    decide(view, self, input);
  }
  if (!heading_) return input;

  // The bot does not run while it fights, so that a person can get away or catch up.
  const bool fighting = decisions_to_attack_ < reaction_decisions || self.attack_wait > 0;
  const Input walk = steering_.walk(self, *heading_, !fighting);
  return {.heading = walk.heading,
          .aim = input.aim,
          .walk = true,
          .run = walk.run,
          .jump = walk.jump,
          .swing = input.swing,
          .shoot = input.shoot};
}

void ArenaTactic::decide(const View& view, const Player& self, Input& input) {
  const MatchStatus match = view.status().match;
  const std::vector<Sighting> entities = view.entities();
  if (random_.one_in(12)) side_ = -side_;

  // In the warm-up, a player who is not ready may still be reading the screen.
  const auto is_opponent = [&](const Entity& entity) {
    return is_target(entity, Mode::arena, self.team) &&
           (match.underway() || (self.ready && entity.ready));
  };
  const Ground ground{view.level(), self.land};
  const Sighting* visible =
      nearest(entities, self, shot_range - tiles(4), [&](const Entity& entity) {
        const Point eye{.y = side_of(Kind::player)};
        return is_opponent(entity) && !ground.raycast(self.at + eye, entity.at + eye);
      });

  const Sighting* opponent =
      visible != nullptr ? visible : nearest(entities, self, Cubes::view_range, is_opponent);
  heading_ = choose_heading(view.level().map(), match, self, entities, opponent);

  if (visible == nullptr) {
    decisions_to_attack_ = reaction_decisions;
    // Cover is in the way, so close in instead of keeping the distance.
    if (opponent != nullptr && match.underway() && !match_goal(view.level().map(), match, self)) {
      heading_ = bearing(self.at, opponent->entity.at) + side_ * eighth_turn / 2;
    }
  } else if (self.attack_wait == 0 && --decisions_to_attack_ <= 0) {
    attack(self, visible->entity, input);
  }
}

std::optional<Angle> ArenaTactic::choose_heading(const Map& map, const MatchStatus& match,
                                                 const Player& self, Sightings entities,
                                                 const Sighting* opponent) const {
  if (match.phase == MatchPhase::results) return std::nullopt;

  if (match.before_play()) {
    // Leave the ring once ready, to make room, and stay clear of the other team's ring.
    const Point ring = ready_ring(map, match, self.team);
    const Point spot = self.ready ? ring + Point{.x = tiles(7)} : ring;
    if (!within(self.at, spot, tiles(self.ready ? 3 : 1))) return bearing(self.at, spot);
    if (opponent == nullptr) return std::nullopt;
    return bearing(self.at, opponent->entity.at) + side_ * quarter_turn;
  }

  const Point centre = arena_centre(map);
  if (!within(self.at, centre, tiles(match.radius_tiles - 2))) return bearing(self.at, centre);

  const Sighting* pickup = nearest(entities, self, tiles(8), [&](const Entity& entity) {
    const bool wanted = entity.kind == Kind::spark ||
                        (entity.kind == Kind::heart && self.health <= health_to_seek_heart);
    return wanted && in_arena(map, match, entity.at);
  });
  if (pickup != nullptr) return bearing(self.at, pickup->entity.at);
  if (opponent == nullptr) return bearing(self.at, centre) + side_ * eighth_turn;

  // Spiral in from further away than the fighting range, and out from nearer.
  const bool too_far = !within(self.at, opponent->entity.at, fighting_range_);
  return bearing(self.at, opponent->entity.at) + side_ * eighth_turn * (too_far ? 2 : 5) / 2;
}

void ArenaTactic::attack(const Player& self, const Entity& victim, Input& input) {
  decisions_to_attack_ = random_.between(1, reaction_decisions - 1);
  input.aim = bearing(self.at, victim.at) + random_.between(-max_aim_error, max_aim_error);
  input.swing = within(self.at, victim.at, swing_range);
  input.shoot = !input.swing;
}

}  // namespace bots
