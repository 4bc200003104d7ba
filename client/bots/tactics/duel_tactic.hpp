// The behaviour `duel`.
#pragma once

#include "client/bots/tactics/steering.hpp"
#include "client/bots/tactics/tactic.hpp"
#include "net/base/random.hpp"

namespace bots {

/// Strafes, and shoots at the centre of another player as its own view shows that player. It never
/// leads its target, so its shots hit only with lag compensation.
class DuelTactic final : public Tactic {
 public:
  explicit DuelTactic(std::uint64_t seed) : random_{seed} {}

  cubes::Input next(const Client& client, const cubes::Player& self) override;

 private:
  void strafe(const Client& client, const cubes::Player& self);

  tickwire::Random random_;
  Steering steering_;
  cubes::Angle heading_ = 0;
  int side_ = 1;
  int ticks_to_turn_ = 0;
  int ticks_to_shot_ = ticks_per_second;
};

}  // namespace bots
