// The parts of the rules, and which of them leans on which.
#pragma once

#include <optional>

#include "world/rules/chat/chat.hpp"
#include "world/rules/combat/combat.hpp"
#include "world/rules/modes/mission.hpp"
#include "world/rules/players/bans.hpp"
#include "world/rules/players/roster_updates.hpp"
#include "world/rules/players/saved_players.hpp"

namespace cubes {

struct Parts {
  Parts(World& world, Listener& listener, const Settings& settings)
      : stage{world, listener, settings} {}

  Stage stage;
  Chat chat{stage};
  RosterFeed roster_feed{stage};
  Wounds wounds{stage};
  Pickups pickups{stage};
  Horde horde{stage, wounds, pickups};
  Combat combat{stage, wounds, horde};
  Bans bans;
  /// Empty on a server that does not save.
  std::optional<Ledger> ledger;
  /// Empty in sandbox mode.
  std::optional<Mission> mission;
};

}  // namespace cubes
