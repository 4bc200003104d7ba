// The scoreboard, shown while its key is held and at the end of a round or a match.
#pragma once

#include "client/session/world_view.hpp"

namespace client {

/// Lists the top players, and the local players at any rank. After a round, also shows the result.
void draw_scoreboard(const WorldView& view);

bool round_is_over(const cubes::Status& status);

}  // namespace client
