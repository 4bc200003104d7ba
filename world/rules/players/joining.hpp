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

}  // namespace cubes
