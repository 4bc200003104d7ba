// Stateless pseudo-random numbers, for placing decoration without storing it.
#pragma once

#include <cstdint>

namespace client {

/// Hashes the arguments to a number in [0, 1).
inline float hash_noise(int a, int b, int salt) {
  std::uint32_t bits = a * 0x9E3779B1U ^ b * 0x85EBCA77U ^ salt * 0xC2B2AE3DU;
  bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
  bits = (bits ^ (bits >> 12)) * 0x297A2D39U;
  return static_cast<float>((bits ^ (bits >> 15)) >> 8) / (1 << 24);
}

}  // namespace client
