// How mutes and ignore lists recognise a player, also after the player has joined again.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "world/rules/players/player_key.hpp"
#include "world/shared/text.hpp"

namespace cubes {

/// The player's key or, for a guest, the `name_key` of their name.
using Identity = std::variant<PlayerKey, std::string>;

inline Identity identity_of(std::string_view name, const std::optional<PlayerKey>& key) {
  return key ? Identity{*key} : Identity{name_key(name)};
}

}  // namespace cubes
