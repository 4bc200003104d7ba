// Parses the arguments of console commands. The text has been cleaned.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "world/rules/saved.hpp"

namespace hosting {

/// The text before and after the first separator, each trimmed.
std::pair<std::string, std::string> split_once(std::string_view separator, std::string_view text);

/// Splits "TARGET[: REASON]".
std::pair<std::string, std::string> target_and_reason(const std::string& text);

/// Splits "TARGET[ for TIME]". Throws tickwire::UsageError if "for" is followed by a number that is
/// not a valid time.
std::pair<std::string, std::optional<std::chrono::seconds>> target_and_period(
    const std::string& text);

/// Parses "[NUMBER]".
std::optional<std::uint16_t> bracketed_number(std::string_view text);

/// Parses "ADDRESS[/BITS]" into a ban's address and prefix. Empty if the text is not an address.
/// Throws tickwire::UsageError for a bad prefix.
std::optional<cubes::Ban> parse_subnet(const std::string& text);

}  // namespace hosting
