// The TOML file that --config names. Each key stands for the option of the same name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hosting {

struct ConfigEntry {
  /// Such as "--max-players".
  std::string option;
  /// As it would be typed after the option. A relative path now starts at the file's folder.
  std::string value;
  /// "FILE:LINE"
  std::string origin;
};

/// In the order of their lines. Checks keys and types, and leaves ranges to the options. Throws
/// tickwire::UsageError.
std::vector<ConfigEntry> read_config_file(const std::filesystem::path& file);

}  // namespace hosting
