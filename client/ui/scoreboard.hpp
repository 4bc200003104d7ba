#pragma once

#include "client/session/world_view.hpp"

namespace client {

/// The best players, and our own wherever they stand. Once a round is over, its result too.
void draw_scoreboard(const WorldView& view);

bool round_is_over(const cubes::Status& status);

}  // namespace client
