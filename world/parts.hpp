// The parts of the rules, and which of them leans on which.
#pragma once

#include <optional>

#include "chat.hpp"
#include "combat.hpp"
#include "mission.hpp"
#include "roster_feed.hpp"

namespace cubes {

struct Parts {
  Parts(World& world, Listener& listener, std::uint64_t seed) : stage{world, listener, seed} {}

  Stage stage;
  Chat chat{stage};
  RosterFeed roster_feed{stage};
  Wounds wounds{stage};
  Pickups pickups{stage};
  Horde horde{stage, wounds, pickups};
  Combat combat{stage, wounds, horde};
  /// Empty in sandbox mode.
  std::optional<Mission> mission;
};

}  // namespace cubes
