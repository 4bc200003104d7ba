// The behaviours `dig` and `quarry`.
#pragma once

#include "client/bots/tactics/wander_tactic.hpp"

namespace bots {

/// Works the ground beside it as it wanders.
class Digger final : public Tactic {
 public:
  explicit Digger(std::uint64_t seed);

  cubes::Input next(const Client& client, const cubes::Player& self) override;

 private:
  Whim whim_;
  Wanderer wanderer_;
};

/// All of these go to one spot, and there dig and raise the same few tiles as fast as they can.
class Quarrier final : public Tactic {
 public:
  explicit Quarrier(std::uint64_t seed) : whim_{seed} {}

  cubes::Input next(const Client& client, const cubes::Player& self) override;

 private:
  Whim whim_;
  Legs legs_;
};

}  // namespace bots
