// Splits the words of a chat command.
#pragma once

#include <algorithm>
#include <string_view>

namespace cubes {

struct Split {
  std::string_view first;
  std::string_view rest;
};

inline Split split_at(std::string_view text, std::size_t space) {
  if (space >= text.size()) return {text, {}};
  return {text.substr(0, space),
          text.substr(std::min(text.find_first_not_of(' ', space), text.size()))};
}

inline Split first_word(std::string_view text) {
  return split_at(text, text.find(' '));
}

}  // namespace cubes
