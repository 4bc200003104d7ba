// Owns all of the server's game systems, and connects each to those that it depends on.
#pragma once

#include <memory>
#include <optional>

#include "world/rules/chat/chat.hpp"
#include "world/rules/combat/combat.hpp"
#include "world/rules/modes/match_mode.hpp"
#include "world/rules/modes/mission.hpp"
#include "world/rules/players/bans.hpp"
#include "world/rules/players/player_details.hpp"
#include "world/rules/players/rejoins.hpp"
#include "world/rules/players/roster_updates.hpp"
#include "world/rules/players/saved_players.hpp"
#include "world/rules/remote_console.hpp"
#include "world/rules/spectators.hpp"

namespace cubes {

struct Systems {
  Systems(World& world, GameListener& listener, const GameSettings& settings)
      : context{world, listener, settings} {}

  /// Ends the current mode, if any, and starts the one in `settings` with the players who are
  /// there.
  void start_mode(const GameSettings& settings);

  GameContext context;
  Chat chat{context};
  RosterUpdates roster_updates{context};
  PlayerDetails details{context};
  Spectators spectators{context, chat};
  HealthSystem health{context};
  Pickups pickups{context};
  Enemies enemies{context, health, pickups};
  Combat combat{context, health, enemies};
  Bans bans;
  Admins admins;
  RemoteConsole remote_console{context, admins};
  Rejoins rejoins{*this};
  /// Empty on a server that does not save.
  std::optional<SavedPlayers> saved_players;
  /// Each is set only in its own modes.
  std::optional<Mission> mission;
  std::unique_ptr<MatchMode> match;
};

/// Why a client of this feature level cannot play the mode. Empty if it can.
std::optional<std::string> update_needed(Mode mode, int feature_level);

}  // namespace cubes
