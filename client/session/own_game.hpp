// Turns the menu's choices into the settings of a server inside this window.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "client/settings/settings.hpp"
#include "server/settings.hpp"

namespace client {

struct OwnGameOptions {
  /// As typed in the menu.
  std::string port;
  std::string password{};
  bool require_encryption = false;
  /// The user's folder. Empty if there is none.
  std::filesystem::path folder{};
  /// The host's key as a player. Empty for a guest.
  std::optional<tickwire::SecretKey> player_key{};
};

struct OwnGame {
  hosting::HostSettings settings;
  /// What the host must do without, as sentences to show.
  std::vector<std::string> warnings;
};

/// Throws tickwire::Error.
OwnGame prepare_own_game(const UserSettings& user, const OwnGameOptions& options);

}  // namespace client
