// The reply to the console's `reload`.
#pragma once

#include <string>

#include "server/options.hpp"

namespace hosting {

/// Names the settings that have changed since `previous`, and those that differ from `at_start`
/// but need a restart.
std::string describe_reload(const DedicatedServerOptions& at_start,
                            const DedicatedServerOptions& previous,
                            const DedicatedServerOptions& next);

}  // namespace hosting
