// The HTTP pages that describe the game.
#pragma once

#include <prometheus/client_metric.h>

#include "server/game_stats.hpp"
#include "server/http/web_server.hpp"

namespace hosting {

/// The connected players and their positions, as JSON.
Page status_page(const GameStats& stats);

/// In Prometheus's text format. No label contains text that a player chose.
Page metrics_page(const GameStats& stats, const prometheus::ClientMetric& tick_seconds);

}  // namespace hosting
