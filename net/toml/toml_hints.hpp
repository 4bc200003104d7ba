// What to tell the author of a TOML file about its two commonest traps.
#pragma once

#include <algorithm>
#include <string_view>

namespace tickwire::lab {

inline constexpr std::string_view backslash_hint =
    "in double quotes a backslash starts an escape, so write a path in single quotes, or with /";

inline constexpr std::string_view large_number_hint = "TOML's whole numbers end at 2^63 - 1";

/// No path that was meant has a control character, but "saves\new.db" does.
inline bool has_escape(std::string_view path) {
  return std::ranges::any_of(path, [](unsigned char byte) { return byte < ' '; });
}

/// For toml++'s description of an error. Empty if there is nothing to add.
inline std::string_view hint_for(std::string_view description) {
  const auto says = [description](std::string_view words) {
    return description.find(words) != std::string_view::npos;
  };
  if (says("escape sequence") || says("unicode scalar")) return backslash_hint;
  if (says("not representable")) return large_number_hint;
  return {};
}

}  // namespace tickwire::lab
