// Where a server keeps the key by which clients recognise it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "tickwire/types.hpp"

namespace hosting {

struct KeyFile {
  /// Made if it is missing. If the path is empty, the server uses a temporary key.
  std::filesystem::path path;
  /// If false, a server that cannot make the file uses a temporary key.
  bool required = false;
};

/// `server-key` in the user's config folder. Dedicated and hosted games share it, because clients
/// remember one key for each address.
KeyFile default_key_file();

struct ServerKey {
  /// Empty if the server has to use a temporary key.
  std::optional<tickwire::SecretKey> secret;
  /// For the log: the file, or why there is none.
  std::string origin;
};

/// Throws tickwire::UsageError if the file exists or is required, and cannot be used.
ServerKey load_server_key(const KeyFile& file);

}  // namespace hosting
