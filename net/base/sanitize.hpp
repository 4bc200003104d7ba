// Makes a peer's text fit for a terminal or a window.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tickwire {

/// One line of valid UTF-8 with no control or direction characters, cut between letters.
std::string sanitize_line(std::string_view text, std::size_t max_bytes = 300);

}  // namespace tickwire
