// The behaviours `dig` and `quarry`.
#pragma once

#include "world/bots/wander_tactic.hpp"

namespace bots {

/// Wanders, and digs or raises tiles on the way.
class DigTactic final : public Tactic {
 public:
  explicit DigTactic(std::uint64_t seed);

  cubes::Input next(const View& view, const cubes::Player& self) override;

 private:
  tickwire::Random random_;
  WanderTactic wander_;
};

/// All bots with this tactic go to one spot, and dig and raise the same few tiles as fast as they
/// can.
class QuarryTactic final : public Tactic {
 public:
  explicit QuarryTactic(std::uint64_t seed) : random_{seed} {}

  cubes::Input next(const View& view, const cubes::Player& self) override;

 private:
  tickwire::Random random_;
  Steering steering_;
};

}  // namespace bots
