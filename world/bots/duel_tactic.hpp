// The behaviour `duel`.
#pragma once

#include "net/base/random.hpp"
#include "world/bots/steering.hpp"
#include "world/bots/tactic.hpp"

namespace bots {

/// Strafes, and shoots at the centre of another player as its own view shows that player. It never
/// leads its target, so its shots hit only with lag compensation.
class DuelTactic final : public Tactic {
 public:
  explicit DuelTactic(std::uint64_t seed) : random_{seed} {}

  cubes::Input next(const View& view, const cubes::Player& self) override;

 private:
  void strafe(const View& view, const cubes::Player& self);

  tickwire::Random random_;
  Steering steering_;
  cubes::Angle heading_ = 0;
  int side_ = 1;
  int ticks_to_turn_ = 0;
  int ticks_to_shot_ = ticks_per_second;
};

}  // namespace bots
