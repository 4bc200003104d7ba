// A tactic is the AI that chooses a bot's input on each tick.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "world/bots/behaviours.hpp"
#include "world/shared/game.hpp"

namespace bots {

constexpr cubes::Fixed tiles(int count) {
  return count * cubes::tile_side;
}

inline constexpr int ticks_per_second = cubes::Cubes::tick_rate;

/// What a player can see. A bot gets it from its client, or from the server that runs it.
class View {
 public:
  virtual ~View() = default;

  [[nodiscard]] virtual const cubes::Level& level() const = 0;
  [[nodiscard]] virtual cubes::Status status() const = 0;
  /// The entities in view, without the bot's own.
  [[nodiscard]] virtual std::vector<cubes::Sighting> entities() const = 0;
};

class Tactic {
 public:
  virtual ~Tactic() = default;

  /// One tick's input. In a client, `self` is the predicted player.
  virtual cubes::Input next(const View& view, const cubes::Player& self) = 0;
};

std::unique_ptr<Tactic> make_tactic(BehaviourKind behaviour, std::uint64_t seed);

}  // namespace bots
