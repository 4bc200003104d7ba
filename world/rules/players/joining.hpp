// Who gets in, under what name, and where they start.
#pragma once

#include <optional>
#include <string>

#include "world/rules/systems.hpp"

namespace cubes {

/// Why they may not join: a ban, or a name that is another's.
std::optional<std::string> join_refusal(Systems& systems, const Hello& hello,
                                        const std::optional<Key>& key,
                                        const tickwire::Address& address);

/// Seats one who was not refused, with whatever was saved of them.
Player add_player(Systems& systems, Seat seat, const Hello& hello,
                  const tickwire::ConnectionStats& connection);

}  // namespace cubes
