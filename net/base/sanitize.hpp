// Makes a peer's text safe to show in a terminal or a window.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tickwire {

/// Returns one line of valid UTF-8 with no control or bidirectional formatting characters. It is
/// truncated at a character boundary.
std::string sanitize_line(std::string_view text, std::size_t max_bytes = 300);

}  // namespace tickwire
