#include "world/bots/tactic.hpp"

#include "world/bots/arena_tactic.hpp"
#include "world/bots/ball_tactic.hpp"
#include "world/bots/dig_tactics.hpp"
#include "world/bots/duel_tactic.hpp"
#include "world/bots/mission_tactic.hpp"
#include "world/bots/targeting.hpp"
#include "world/bots/wander_tactic.hpp"
#include "world/shared/aim.hpp"
#include "world/shared/landmarks.hpp"

namespace bots {
namespace {

using namespace cubes;

class IdleTactic final : public Tactic {
  Input next(const View& /*view*/, const Player& /*self*/) override { return {}; }
};

class RushTactic final : public Tactic {
  Input next(const View& view, const Player& self) override {
    const std::optional<Point> target = goal(view.level().map(), view.status(), self.land);
    if (!target || within(self.at, *target, tile_side / 2)) return {};
    return steering_.walk(self, bearing(self.at, *target), false);
  }

  Steering steering_;
};

class TravelTactic final : public Tactic {
  Input next(const View& view, const Player& self) override {
    return steering_.walk(self, bearing(self.at, gate_of(view.level().map(), self.land)), true);
  }

  Steering steering_;
};

/// Races for each pickup. All bots wait at the same spot, so several often arrive on the same tick.
class ScrambleTactic final : public Tactic {
  Input next(const View& view, const Player& self) override {
    const Map& map = view.level().map();
    const std::vector<Sighting> entities = view.entities();
    const Sighting* pickup = nearest(entities, self, shot_range, [&](const Entity& entity) {
      return entity.kind == Kind::spark ||
             (entity.kind == Kind::heart && self.health < full_health);
    });

    Point target = pickup != nullptr ? pickup->entity.at : centre_of(arrival_tile(map, self.land));
    if (self.land == Land::meadows) target = gate_of(map, self.land);
    Input input;
    if (!within(self.at, target, run_speed))
      input = steering_.walk(self, bearing(self.at, target), true);

    if (const Sighting* enemy = nearest(entities, self, shot_range / 2, is_living_enemy)) {
      input.aim = bearing(self.at, enemy->entity.at);
      input.shoot = true;
    }
    return input;
  }

  Steering steering_;
};

/// Follows the mission in coop mode, and plays matches in arena and ball mode. In sandbox mode it
/// switches at random between digging and duelling.
class PlayTactic final : public Tactic {
 public:
  explicit PlayTactic(std::uint64_t seed) : random_{seed} {}

 private:
  Input next(const View& view, const Player& self) override {
    const Mode mode = view.status().mode();
    if (mode != mode_ || (mode == Mode::sandbox && --ticks_left_ < 0)) {
      mode_ = mode;
      current_ = choose(mode);
      ticks_left_ = random_.between(10, 20) * ticks_per_second;
    }
    return current_->next(view, self);
  }

  std::unique_ptr<Tactic> choose(Mode mode) {
    if (mode == Mode::coop) return std::make_unique<MissionTactic>(random_.next());
    if (mode == Mode::arena) return std::make_unique<ArenaTactic>(random_.next());
    if (mode == Mode::ball) return std::make_unique<BallTactic>(random_.next());
    const BehaviourKind behaviour = random_.one_in(2) ? BehaviourKind::dig : BehaviourKind::duel;
    return make_tactic(behaviour, random_.next());
  }

  tickwire::Random random_;
  std::optional<Mode> mode_;
  std::unique_ptr<Tactic> current_;
  int ticks_left_ = 0;
};

}  // namespace

std::unique_ptr<Tactic> make_tactic(BehaviourKind behaviour, std::uint64_t seed) {
  switch (behaviour) {
    case BehaviourKind::play:
      return std::make_unique<PlayTactic>(seed);
    case BehaviourKind::walk:
      return std::make_unique<WanderTactic>(WanderTactic::Range::whole_land, seed);
    case BehaviourKind::crowd:
      return std::make_unique<WanderTactic>(WanderTactic::Range::in_sight, seed);
    case BehaviourKind::dig:
      return std::make_unique<DigTactic>(seed);
    case BehaviourKind::quarry:
      return std::make_unique<QuarryTactic>(seed);
    case BehaviourKind::duel:
      return std::make_unique<DuelTactic>(seed);
    case BehaviourKind::rush:
      return std::make_unique<RushTactic>();
    case BehaviourKind::travel:
      return std::make_unique<TravelTactic>();
    case BehaviourKind::scramble:
      return std::make_unique<ScrambleTactic>();
    case BehaviourKind::idle:
    case BehaviourKind::chatter:
      break;
  }
  return std::make_unique<IdleTactic>();
}

}  // namespace bots
