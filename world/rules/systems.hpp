// Owns all of the server's game systems, and connects each to those that it depends on.
#pragma once

#include <optional>

#include "world/rules/chat/chat.hpp"
#include "world/rules/combat/combat.hpp"
#include "world/rules/modes/mission.hpp"
#include "world/rules/players/bans.hpp"
#include "world/rules/players/roster_updates.hpp"
#include "world/rules/players/saved_players.hpp"

namespace cubes {

struct Systems {
  Systems(World& world, Listener& listener, const Settings& settings)
      : stage{world, listener, settings} {}

  GameContext stage;
  Chat chat{stage};
  RosterUpdates roster_updates{stage};
  HealthSystem health{stage};
  Pickups pickups{stage};
  Enemies enemies{stage, health, pickups};
  Combat combat{stage, health, enemies};
  Bans bans;
  /// Empty on a server that does not save.
  std::optional<SavedPlayers> saved_players;
  /// Empty in sandbox mode.
  std::optional<Mission> mission;
};

}  // namespace cubes
