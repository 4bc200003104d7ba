// The /status page: the connected players and their positions, as JSON.
#pragma once

#include "server/game_stats.hpp"
#include "server/http/web_server.hpp"

namespace hosting {

Page status_page(const GameStats& stats);

}  // namespace hosting
