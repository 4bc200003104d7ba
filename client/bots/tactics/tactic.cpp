#include "client/bots/tactics/tactic.hpp"

#include "client/bots/tactics/dig_tactics.hpp"
#include "client/bots/tactics/duel_tactic.hpp"
#include "client/bots/tactics/mission_tactic.hpp"
#include "client/bots/tactics/targeting.hpp"
#include "client/bots/tactics/wander_tactic.hpp"
#include "world/shared/aim.hpp"
#include "world/shared/landmarks.hpp"

namespace bots {
namespace {

using namespace cubes;

class Idler final : public Tactic {
  Input next(const Client& /*client*/, const Player& /*self*/) override { return {}; }
};

class Rusher final : public Tactic {
  Input next(const Client& client, const Player& self) override {
    const std::optional<Point> target = goal(client.level().map(), client.status(), self.land);
    if (!target || within(self.at, *target, tile_side / 2)) return {};
    return legs_.go(self, bearing(self.at, *target), false);
  }

  Legs legs_;
};

class Traveller final : public Tactic {
  Input next(const Client& client, const Player& self) override {
    return legs_.go(self, bearing(self.at, gate_of(client.level().map(), self.land)), true);
  }

  Legs legs_;
};

/// All start each race from the same spot, so that several often arrive on one tick.
class Scrambler final : public Tactic {
  Input next(const Client& client, const Player& self) override {
    const Map& map = client.level().map();
    const std::vector<Sighting> view = client.entities();
    const Sighting* prize = nearest(view, self, shot_range, [&](const Entity& entity) {
      return entity.kind == Kind::spark ||
             (entity.kind == Kind::heart && self.health < full_health);
    });

    Point target = prize != nullptr ? prize->entity.at : centre_of(arrival_tile(map, self.land));
    if (self.land == Land::meadows) target = gate_of(map, self.land);
    Input input;
    if (!within(self.at, target, run_speed)) input = legs_.go(self, bearing(self.at, target), true);

    if (const Sighting* enemy = nearest(view, self, shot_range / 2, is_living_enemy)) {
      input.aim = bearing(self.at, enemy->entity.at);
      input.shoot = true;
    }
    return input;
  }

  Legs legs_;
};

/// Follows the mission where there is one. In a sandbox it digs and duels by turns.
class AllRounder final : public Tactic {
 public:
  explicit AllRounder(std::uint64_t seed) : whim_{seed} {}

 private:
  Input next(const Client& client, const Player& self) override {
    const Mode mode = client.status().mode();
    if (mode != mode_ || (mode == Mode::sandbox && --ticks_left_ < 0)) {
      mode_ = mode;
      current_ = choose(mode);
      ticks_left_ = whim_.between(10, 20) * ticks_per_second;
    }
    return current_->next(client, self);
  }

  std::unique_ptr<Tactic> choose(Mode mode) {
    if (mode == Mode::coop) return std::make_unique<Adventurer>(whim_.roll());
    const Behaviour pastime = whim_.one_in(2) ? Behaviour::dig : Behaviour::duel;
    return make_tactic(pastime, whim_.roll());
  }

  Whim whim_;
  std::optional<Mode> mode_;
  std::unique_ptr<Tactic> current_;
  int ticks_left_ = 0;
};

}  // namespace

std::unique_ptr<Tactic> make_tactic(Behaviour behaviour, std::uint64_t seed) {
  switch (behaviour) {
    case Behaviour::play:
      return std::make_unique<AllRounder>(seed);
    case Behaviour::walk:
      return std::make_unique<Wanderer>(Wanderer::Range::whole_land, seed);
    case Behaviour::crowd:
      return std::make_unique<Wanderer>(Wanderer::Range::in_sight, seed);
    case Behaviour::dig:
      return std::make_unique<Digger>(seed);
    case Behaviour::quarry:
      return std::make_unique<Quarrier>(seed);
    case Behaviour::duel:
      return std::make_unique<Duellist>(seed);
    case Behaviour::rush:
      return std::make_unique<Rusher>();
    case Behaviour::travel:
      return std::make_unique<Traveller>();
    case Behaviour::scramble:
      return std::make_unique<Scrambler>();
    case Behaviour::idle:
    case Behaviour::chatter:
      break;
  }
  return std::make_unique<Idler>();
}

}  // namespace bots
