// RGB colours, with components from 0 to 1.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>

namespace client {

using Colour = glm::vec3;

/// From 0xRRGGBB.
inline Colour rgb(std::uint32_t hex) {
  return Colour{hex >> 16, (hex >> 8) & 0xFF, hex & 0xFF} / 255.0F;
}

}  // namespace client
