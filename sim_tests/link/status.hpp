// The figures that tickwire-link prints: each second, and when it stops.
#pragma once

#include <string>

#include "sim_tests/link/proxy.hpp"

namespace proxy {

/// One line on what happened between two readings that are `elapsed` apart.
std::string status_line(const ProxyTotals& before, const ProxyTotals& now,
                        tickwire::Duration elapsed);

/// Several lines, with no final newline.
std::string final_summary(const ProxyTotals& totals);

}  // namespace proxy
