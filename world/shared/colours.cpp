#include "world/shared/colours.hpp"

#include "net/base/random.hpp"
#include "world/shared/text.hpp"

namespace cubes {

std::uint8_t default_colour(std::string_view name) {
  std::uint64_t hash = 0;
  for (const unsigned char byte : name_key(name)) hash = tickwire::mix_bits(hash + byte);
  return default_colours.at(hash % default_colours.size());
}

}  // namespace cubes
