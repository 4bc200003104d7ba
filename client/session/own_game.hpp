// Turns the menu's choices into the settings of a server inside this window.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "client/settings/settings.hpp"
#include "server/settings.hpp"

namespace client {

struct OwnGameOptions {
  /// As typed in the menu.
  std::string port;
  std::string password{};
  bool require_encryption = false;
  /// The user's folder, for the save. Empty if there is none.
  std::filesystem::path folder{};
  hosting::KeyFile server_key{};
  /// Empty for a guest.
  std::optional<tickwire::SecretKey> player_key{};
};

/// Throws tickwire::Error.
hosting::HostSettings own_game_settings(const UserSettings& user, const OwnGameOptions& options);

}  // namespace client
