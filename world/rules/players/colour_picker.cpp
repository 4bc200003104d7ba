#include "world/rules/players/colour_picker.hpp"

#include <bitset>

#include "world/shared/colours.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

constexpr int colour_count = 256;
// Colours that are closer than this are hard to tell apart.
constexpr int min_colour_distance = 16;

using ColourSet = std::bitset<colour_count>;

int distance_to_nearest(std::uint8_t colour, const ColourSet& others) {
  int gap = 0;
  while (gap < colour_count / 2 && !others[static_cast<std::uint8_t>(colour + gap)] &&
         !others[static_cast<std::uint8_t>(colour - gap)]) {
    ++gap;
  }
  return gap;
}

}  // namespace

std::uint8_t ColourPicker::assign(tickwire::EntityId id, std::string_view name,
                                  std::optional<std::uint8_t> requested) {
  const std::uint8_t colour = requested ? *requested : choose(name);
  const std::string key = name_key(name);
  std::erase_if(reserved_, [&](const Reserved& entry) { return entry.name_key == key; });
  return in_use_[id] = colour;
}

void ColourPicker::release(tickwire::EntityId id, std::string_view name) {
  const auto entry = in_use_.extract(id);
  if (!entry) return;

  reserved_.push_back({name_key(name), entry.mapped()});
  if (reserved_.size() > max_reserved) reserved_.pop_front();
}

std::uint8_t ColourPicker::choose(std::string_view name) const {
  ColourSet present;
  for (const auto& [id, colour] : in_use_) present.set(colour);

  const auto own = std::ranges::find(reserved_, name_key(name), &Reserved::name_key);
  if (own != reserved_.end() && !present[own->colour]) return own->colour;

  ColourSet absent;
  for (const Reserved& entry : reserved_) absent.set(entry.colour);
  // It matters less to resemble a player who has left, and may not come back.
  const auto room_at = [&](std::uint8_t colour) {
    return std::min(distance_to_nearest(colour, present), 4 * distance_to_nearest(colour, absent));
  };

  std::uint8_t best = default_colour(name);
  const std::size_t first = std::ranges::find(default_colours, best) - default_colours.begin();
  for (std::size_t i = 0; i < default_colours.size(); ++i) {
    // A step of three visits every default, and skips the two that are most like the last.
    const std::uint8_t colour = default_colours.at((first + 3 * i) % default_colours.size());
    if (distance_to_nearest(colour, present | absent) >= min_colour_distance) return colour;
  }

  int most_room = room_at(best);
  for (int colour = 0; colour < colour_count; ++colour) {
    if (const int room = room_at(colour); room > most_room) {
      most_room = room;
      best = colour;
    }
  }
  return best;
}

}  // namespace cubes
