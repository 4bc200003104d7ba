// The user's config folder, which tickwire-client and tickwire-bots share.
#pragma once

#include <filesystem>

#include "tickwire/types.hpp"

namespace cli {

/// tickwire's folder inside `settings_folder()`. Empty if the user has no home folder.
std::filesystem::path config_folder();

/// Loads the user's key from `config_folder()`, and creates it on first use. Throws tickwire::Error
/// with a one-line cause.
tickwire::SecretKey user_key();

}  // namespace cli
