// Decides whether a player may join, and chooses their name and start position.
#pragma once

#include <optional>
#include <string>

#include "world/rules/systems.hpp"

namespace cubes {

/// Why the player may not join: a ban, or a name that another player owns. Empty if they may.
std::optional<std::string> join_refusal(Systems& systems, const Hello& hello,
                                        const tickwire::Applicant& who);

/// Adds a player who was not refused, and restores their saved state, if any.
Player add_player(Systems& systems, Seat seat, const Hello& hello,
                  const tickwire::ConnectionStats& connection);

/// Returns `requested`, with a number if it is in use or another key owns it.
std::string free_name(Systems& systems, const std::string& requested,
                      const std::optional<PlayerKey>& key);

/// For a player who has their final name: starts saving them, restores their state from the save or
/// else from `unsaved`, which may be null, and announces them. Returns the position to restore.
std::optional<Spot> complete_join(Systems& systems, Profile& profile, const std::string& requested,
                                  const SavedPlayers::Entry* unsaved);

}  // namespace cubes
