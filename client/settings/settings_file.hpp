// Loads and saves the settings file. A file error never stops the game, and a file that cannot be
// read is never overwritten.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "client/settings/settings.hpp"

namespace client {

class SettingsFile {
 public:
  /// Reads client.toml in `folder`. Uses the defaults if the file is missing or damaged.
  explicit SettingsFile(const std::filesystem::path& folder);

  [[nodiscard]] const UserSettings& stored() const { return stored_; }

  /// Writes the settings that differ from `stored`, and keeps the file's value of all others, which
  /// another window may have changed. After a failure, the next call tries again.
  void save(const UserSettings& settings);

  /// Why settings are not being saved, or empty.
  [[nodiscard]] const std::string& problem() const { return problem_; }

 private:
  void set_problem(std::string_view cause);

  std::filesystem::path file_;
  UserSettings stored_;
  std::string problem_;
};

}  // namespace client
