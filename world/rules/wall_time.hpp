// Calendar time, for bans and mutes that expire. The rules read no clock, so the host supplies it.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace cubes {

using WallTime = std::chrono::sys_seconds;

inline constexpr std::chrono::days max_period{3650};

/// Parses text in lower case such as "90s", "10m", "2 hours" or "1 day". Empty for other text, for
/// zero, and beyond `max_period`.
std::optional<std::chrono::seconds> parse_period(std::string_view text);
/// Such as "45 seconds" or "3 hours", rounded to the unit.
std::string describe_period(std::chrono::seconds period);

}  // namespace cubes
