// The user's folder of replays: naming a new recording, and listing them for the menu.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "world/shared/modes.hpp"

namespace client {

struct ReplayFile {
  std::filesystem::path path;
  /// Both are safe to show.
  std::string name;
  std::string size;
};

inline constexpr std::size_t max_listed_replays = 500;

/// Empty if `config_folder` is.
std::filesystem::path replay_folder(const std::filesystem::path& config_folder);

/// Creates the folder, and returns an unused name from the time and the mode. Throws
/// tickwire::Error.
std::filesystem::path new_replay_path(const std::filesystem::path& folder, cubes::Mode mode);

/// The newest files in the folder, newest first. Opens none of them.
std::vector<ReplayFile> list_replays(const std::filesystem::path& folder);

/// The file that the user means by a typed or pasted path, which may be in quotes or start with
/// "~/". A relative one is looked for in `folder` too.
std::filesystem::path typed_replay_path(std::string_view typed,
                                        const std::filesystem::path& folder);

}  // namespace client
