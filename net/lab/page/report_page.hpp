// The page of one run's report.
#pragma once

#include <string>

#include "tickwire/report.hpp"

namespace tickwire::lab {

/// What `to_html` puts below the title.
std::string report_html_body(const Report& report);

}  // namespace tickwire::lab
