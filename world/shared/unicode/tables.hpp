// Unicode 15.0's values of the character properties that differ between Unicode versions.
#pragma once

#include <string_view>

namespace cubes::unicode {

bool is_assigned(char32_t code);

/// A nonspacing or enclosing mark. Later versions changed this property even for U+1171E, which is
/// an old character.
bool is_mark(char32_t code);

/// The UTS #39 replacement for a confusable character, or empty if it has none. The table leaves
/// out ignorable characters and characters that NFKD changes.
std::u32string_view prototype(char32_t code);

}  // namespace cubes::unicode
