// toml++ limits how deeply values nest, but not dotted keys, so "a.a.a…" can overflow the stack.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace tickwire::lab {

inline constexpr std::string_view too_many_dots = "expected at most 100 dots in a line";

/// The first such line, from 1. A row of dots, as in a comment, counts as one.
inline std::optional<std::size_t> line_with_too_many_dots(std::string_view text) {
  constexpr int most_dots = 100;
  std::size_t line = 1;
  int dots = 0;
  char previous = '\n';
  for (const char letter : text) {
    if (letter == '\n') {
      ++line;
      dots = 0;
    }
    if (letter == '.' && previous != '.' && ++dots > most_dots) return line;
    previous = letter;
  }
  return std::nullopt;
}

}  // namespace tickwire::lab
