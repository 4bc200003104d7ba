// The format of the settings file.
#pragma once

#include <string>
#include <string_view>

#include "client/settings/settings.hpp"

namespace client {

/// What is left out keeps its default. Throws tickwire::UsageError, naming the line and the cause.
UserSettings parse_settings(std::string_view text);

std::string to_toml(const UserSettings& settings);

}  // namespace client
