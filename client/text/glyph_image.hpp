// Draws a Shape into pixels, from outlines, coloured layers or embedded PNG images.
#pragma once

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <vector>

#include "client/text/shaping.hpp"

namespace client {

struct GlyphImage {
  /// Of the top left pixel, from the pen's position on the baseline. y points down.
  glm::ivec2 offset{};
  glm::ivec2 size{};
  /// RGBA, by rows. White unless `in_colour` is set, so that the text's colour can tint it.
  std::vector<glm::u8vec4> pixels;
  bool in_colour = false;
};

/// A character that no font has becomes a box with its code point in hexadecimal.
GlyphImage draw_shape(const Shape& shape, float line_pixels);

}  // namespace client
