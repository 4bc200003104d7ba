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
  Systems(World& world, GameListener& listener, const GameSettings& settings)
      : context{world, listener, settings} {}

  GameContext context;
  Chat chat{context};
  RosterUpdates roster_updates{context};
  HealthSystem health{context};
  Pickups pickups{context};
  Enemies enemies{context, health, pickups};
  Combat combat{context, health, enemies};
  Bans bans;
  /// Empty on a server that does not save.
  std::optional<SavedPlayers> saved_players;
  /// Empty in sandbox mode.
  std::optional<Mission> mission;
};

}  // namespace cubes
