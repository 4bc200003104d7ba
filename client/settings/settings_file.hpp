// Keeps the settings as TOML. Trouble with the file never stops the game, and never costs the file.
#pragma once

#include <filesystem>
#include <string>

#include "client/settings/settings.hpp"

namespace client {

class SettingsFile {
 public:
  /// Reads client.toml in `folder`. Gives the defaults if it is missing or damaged.
  explicit SettingsFile(const std::filesystem::path& folder);

  [[nodiscard]] const UserSettings& stored() const { return stored_; }

  /// Writes only if something has changed and there is no problem.
  void save(const UserSettings& settings);

  /// Why settings are not being saved, or empty.
  [[nodiscard]] const std::string& problem() const { return problem_; }

 private:
  std::filesystem::path file_;
  UserSettings stored_;
  std::string problem_;
};

}  // namespace client
