// Unicode 15.0 normalization, whichever version of utf8proc is linked. Input must be valid UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace cubes::unicode {

/// NFKC, without ignorable characters.
std::string nfkc(std::string_view text);

/// As `nfkc`, with letter case folded.
std::string nfkc_casefold(std::string_view text);

/// The UTS #39 confusable skeleton. `text` must be a result of `nfkc`.
std::string skeleton(std::string_view text);

}  // namespace cubes::unicode
