// The scoreboard, shown while its key is held and at the end of a round or a match.
#pragma once

#include <optional>

#include "client/session/removal.hpp"
#include "client/session/world_view.hpp"

namespace client {

/// Lists the top players, and the local players at any rank. After a round, also shows the result.
/// `as_admin` adds Kick and Ban buttons to the other players' rows. Returns the one clicked.
std::optional<Removal> draw_scoreboard(const WorldView& view, bool as_admin);

bool round_is_over(const cubes::Status& status);

}  // namespace client
