// A tactic is the AI that chooses a bot's input on each tick.
#pragma once

#include <cstdint>
#include <memory>

#include "client/bots/behaviours.hpp"
#include "tickwire/client.hpp"
#include "world/shared/game.hpp"

namespace bots {

using Client = tickwire::Client<cubes::Cubes>;

constexpr cubes::Fixed tiles(int count) {
  return count * cubes::tile_side;
}

inline constexpr int ticks_per_second = cubes::Cubes::tick_rate;

/// A tactic sees only what a player's client sees.
class Tactic {
 public:
  virtual ~Tactic() = default;

  /// One tick's input. `self` is the client's predicted player.
  virtual cubes::Input next(const Client& client, const cubes::Player& self) = 0;
};

std::unique_ptr<Tactic> make_tactic(BehaviourKind behaviour, std::uint64_t seed);

}  // namespace bots
