// A scenario that a program wrote, and that is in no file.
#pragma once

#include <string>
#include <string_view>

#include "tickwire/scenario.hpp"

namespace tickwire::lab {

/// As `read_scenario`, with `name` in place of the file's in an error.
Scenario parse_scenario(std::string_view text, const std::string& name);

}  // namespace tickwire::lab
