// What each local player tells a server about their character.
#pragma once

#include <string>

#include "client/settings/settings.hpp"
#include "world/shared/messages.hpp"
#include "world/shared/text.hpp"

namespace client {

inline cubes::Hello player_hello(const UserSettings& settings) {
  return {.name = cubes::clean_name(settings.name), .colour = settings.colour};
}

/// A partner with no name asks for `first_name`, to which the server adds a number.
inline cubes::Hello partner_hello(const UserSettings& settings, const std::string& first_name) {
  const std::string name = cubes::clean_name(settings.partner_name);
  return {.name = name.empty() ? first_name : name, .colour = settings.partner_colour};
}

}  // namespace client
