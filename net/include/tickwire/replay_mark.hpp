// A point of interest in a replay. Any thread may hold a copy.
#pragma once

#include <cstdint>
#include <string>

#include "tickwire/types.hpp"

namespace tickwire {

struct ReplayMark {
  Duration position{};
  /// The game gives it its meaning. A file may hold any value.
  std::uint8_t kind = 0;
  /// One line of valid UTF-8, with no control characters.
  std::string text;
};

}  // namespace tickwire
