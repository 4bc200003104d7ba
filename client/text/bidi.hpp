// Orders text that mixes left-to-right and right-to-left scripts. This is the Unicode bidirectional
// algorithm (UAX #9) without direction controls, which names and chat cannot contain, and without
// the rule for paired brackets.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace client {

/// The embedding level of each character of one paragraph. An odd level runs right to left. The
/// paragraph itself does so only if it starts with a letter and has no left-to-right one. Otherwise
/// a Hebrew name would move to the end of its chat line, and the text could pose as another name.
std::vector<int> bidi_levels(std::u32string_view paragraph);

/// The indices into one line's `levels`, from left to right.
std::vector<std::size_t> visual_order(std::span<const int> levels);

bool has_right_to_left(std::string_view text);

}  // namespace client
