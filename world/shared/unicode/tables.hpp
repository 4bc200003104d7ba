// The properties of characters that differ between versions of Unicode, as 15.0 has them.
#pragma once

#include <string_view>

namespace cubes::unicode {

bool is_assigned(char32_t code);

/// A nonspacing or enclosing mark. Later versions changed this even for U+1171E, an old character.
bool is_mark(char32_t code);

/// What UTS #39 replaces a confusable character with, or empty if it stays. The table leaves out
/// ignorable characters and those that NFKD changes.
std::u32string_view prototype(char32_t code);

}  // namespace cubes::unicode
