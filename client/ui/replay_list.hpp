// The menu's list of the user's replays, with a field for any other file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "client/session/replay_files.hpp"

namespace client {

class ReplayList {
 public:
  /// Reads the folder once.
  explicit ReplayList(const std::filesystem::path& folder)
      : folder_{folder}, files_{list_replays(folder)} {}

  /// Returns the file that the user picked or typed.
  std::optional<std::filesystem::path> draw();

 private:
  std::optional<std::filesystem::path> draw_files() const;

  std::filesystem::path folder_;
  std::vector<ReplayFile> files_;
  std::string typed_;
};

}  // namespace client
