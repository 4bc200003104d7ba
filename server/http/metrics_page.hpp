// The /metrics page, in Prometheus's text format. No label contains text that a player chose.
#pragma once

#include <prometheus/client_metric.h>

#include "server/game_stats.hpp"
#include "server/http/web_server.hpp"

namespace hosting {

Page metrics_page(const GameStats& stats, const prometheus::ClientMetric& tick_seconds);

}  // namespace hosting
