// Normal forms as in Unicode 15.0, whichever utf8proc is linked. All text must be valid UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace cubes::unicode {

/// NFKC, without ignorable characters.
std::string nfkc(std::string_view text);

/// As `nfkc`, with letter case folded.
std::string nfkc_casefold(std::string_view text);

/// The skeleton of UTS #39, for text that `nfkc` gave.
std::string skeleton(std::string_view text);

}  // namespace cubes::unicode
