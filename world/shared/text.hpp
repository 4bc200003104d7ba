// Makes what players type fit to show. It follows Unicode 15.0 on every platform.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace cubes {

inline constexpr std::size_t max_line_bytes = 200;
inline constexpr std::size_t max_name_bytes = 24;

bool is_utf8(std::string_view text);

/// One trimmed line of valid UTF-8, cut on a character boundary. Control characters, direction
/// overrides and invalid bytes become spaces, of which at most two stand together.
std::string clean_text(std::string_view text, std::size_t max_bytes);

/// As `clean_text`, with single spaces, and no colon or brackets that could pose as part of a chat
/// line. May be empty.
std::string clean_name(std::string_view name);

/// Equal for names that differ only in letter case, invisible characters or Unicode form.
std::string name_key(std::string_view name);

/// Equal for names that Unicode holds to be confusable, such as Ian and lan, or Ada with a Cyrillic
/// letter. As with `name_key`, text that is not UTF-8 is its own key.
std::string confusable_key(std::string_view name);

}  // namespace cubes
