// Reads the TOML file given with --config. Each key sets the option of the same name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hosting {

struct ConfigEntry {
  /// Such as "--max-players".
  std::string option;
  /// The value as it would be typed after the option. A relative path has been resolved against the
  /// config file's folder.
  std::string value;
  /// "FILE:LINE"
  std::string origin;
};

/// Returns the entries in file order, with one for each item of a list. Checks keys and types; the
/// option parser checks ranges. Throws tickwire::UsageError.
std::vector<ConfigEntry> read_config_file(const std::filesystem::path& file);

}  // namespace hosting
