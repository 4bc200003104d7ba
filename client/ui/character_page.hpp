// The menu's page for the name and colour of each local player, and the user's public key.
#pragma once

#include <string>

#include "client/settings/settings.hpp"

namespace client {

/// `public_key` is empty for a guest. Returns false when the user is done.
bool draw_character_page(UserSettings& settings, const std::string& public_key);

}  // namespace client
