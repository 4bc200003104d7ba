// Cleans and compares chat lines and player names. Follows Unicode 15.0 on every platform.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace cubes {

inline constexpr std::size_t max_line_bytes = 200;
inline constexpr std::size_t max_name_bytes = 24;

bool is_utf8(std::string_view text);

/// Returns one trimmed line of valid UTF-8, cut on a character boundary. Control characters,
/// direction overrides and invalid bytes become spaces, with at most two spaces in a row.
std::string clean_text(std::string_view text, std::size_t max_bytes = std::string::npos);

/// Cleans the text, and splits it into parts of at most `max_bytes`, at a space where it can.
std::vector<std::string> wrap_text(std::string_view text, std::size_t max_bytes);

/// Splits at each newline. Empty text has no lines.
std::vector<std::string> split_lines(std::string_view text);

/// Like `clean_text`, but with single spaces, and without colons or brackets, which could fake part
/// of a chat line. The result may be empty.
std::string clean_name(std::string_view name);

/// A lookup key, equal for names that differ only in letter case, invisible characters or Unicode
/// normal form.
std::string name_key(std::string_view name);

/// A lookup key, equal for names that Unicode defines as confusable, such as Ian and lan, or Ada
/// with a Cyrillic letter. As with `name_key`, text that is not UTF-8 is returned unchanged.
std::string confusable_key(std::string_view name);

}  // namespace cubes
