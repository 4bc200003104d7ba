// /metrics, in Prometheus's text format. No label holds anything that a player chose.
#pragma once

#include <prometheus/client_metric.h>

#include "server/http/web_server.hpp"
#include "server/vitals.hpp"

namespace hosting {

Page metrics_page(const Vitals& vitals, const prometheus::ClientMetric& tick_seconds);

}  // namespace hosting
