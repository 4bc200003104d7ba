// Finds the word that a user probably meant.
#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace tickwire {

/// The known word that is at most two edits away from `typed`, ignoring letter case. A short word
/// must be one edit away.
std::optional<std::string_view> closest_word(std::string_view typed,
                                             std::span<const std::string_view> known);

}  // namespace tickwire
