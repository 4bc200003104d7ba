// Converts between UTF-8 and code points, and looks up the properties that drawing needs.
#pragma once

#include <string>
#include <string_view>

namespace client {

inline constexpr char32_t replacement_character = 0xFFFD;

/// Each byte that is not UTF-8 becomes `replacement_character`.
std::u32string to_utf32(std::string_view text);
std::string to_utf8(std::u32string_view text);

bool is_ascii(std::string_view text);
bool is_combining_mark(char32_t code);
/// Joiners, variation selectors and the like, which have no glyph of their own.
bool is_ignorable(char32_t code);
/// Chinese, Japanese, Korean and most emoji.
bool is_wide(char32_t code);

}  // namespace client
