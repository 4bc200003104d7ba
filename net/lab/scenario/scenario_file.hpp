// Parses a scenario from a string, for programs that generate scenarios.
#pragma once

#include <string>
#include <string_view>

#include "tickwire/scenario.hpp"

namespace tickwire::lab {

/// Like `read_scenario`. Errors show `name` in place of a file name.
Scenario parse_scenario(std::string_view text, const std::string& name);

}  // namespace tickwire::lab
