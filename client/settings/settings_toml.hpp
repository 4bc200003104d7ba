// Converts the settings to and from TOML, and merges two versions of them.
#pragma once

#include <string>
#include <string_view>

#include "client/settings/settings.hpp"

namespace client {

/// Missing settings keep their defaults. Throws tickwire::UsageError with the line and the cause.
UserSettings parse_settings(std::string_view text);

std::string to_toml(const UserSettings& settings);

/// Returns `theirs`, with each change from `base` to `ours` applied to it.
UserSettings merge_settings(UserSettings base, UserSettings ours, UserSettings theirs);

}  // namespace client
