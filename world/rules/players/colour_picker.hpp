// Chooses players' colours, so that they are far apart and stay the same across joins.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "tickwire/types.hpp"

namespace cubes {

class ColourPicker {
 public:
  /// How many players who have left keep their colour reserved.
  static constexpr std::size_t max_reserved = 64;

  /// Returns the first of these that applies: the requested colour, the colour reserved for this
  /// name, a free default colour starting from the name's own, or the colour furthest from all.
  std::uint8_t assign(tickwire::EntityId id, std::string_view name,
                      std::optional<std::uint8_t> requested);
  /// Reserves the player's colour for the next player with this name. Does nothing the second time.
  void release(tickwire::EntityId id, std::string_view name);

 private:
  struct Reserved {
    std::string name_key;
    std::uint8_t colour = 0;
  };

  [[nodiscard]] std::uint8_t choose(std::string_view name) const;

  std::map<tickwire::EntityId, std::uint8_t> in_use_;
  /// Oldest first.
  std::deque<Reserved> reserved_;
};

}  // namespace cubes
