// Random values of the game's own types.
#pragma once

#include "net/base/random.hpp"
#include "world/shared/geometry.hpp"

namespace cubes {

using tickwire::mix_bits;
using tickwire::Random;

/// A world seed must always give the same lands, and those depend on this hash of the seed.
inline Random world_random(std::uint64_t seed) {
  return Random{mix_bits(seed)};
}

inline Angle random_angle(Random& random) {
  return static_cast<Angle>(random.below(65536));
}

/// A point at most `reach` from `centre` along x and along z.
inline Point random_point(Random& random, Point centre, Fixed reach) {
  centre.x += random.between(-reach, reach);
  centre.z += random.between(-reach, reach);
  return centre;
}

}  // namespace cubes
