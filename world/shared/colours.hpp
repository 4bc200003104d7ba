// Players' colours. A colour is a hue, in 1/256 of the colour wheel.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace cubes {

/// The default colours: red, orange, yellow, green, cyan, blue, violet and pink. They are not
/// evenly spaced, because the eye sees little difference between greens.
inline constexpr std::array<std::uint8_t, 8> default_colours{0, 21, 42, 90, 128, 158, 192, 224};

/// The colour of a player who asks for none, unless another player has it.
std::uint8_t default_colour(std::string_view name);

/// The shorter way round the wheel, from 0 to 128.
constexpr int colour_distance(std::uint8_t a, std::uint8_t b) {
  return std::min(static_cast<std::uint8_t>(a - b), static_cast<std::uint8_t>(b - a));
}

}  // namespace cubes
