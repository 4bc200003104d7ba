#include "client/session/replay_files.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "cli/platform/process.hpp"
#include "net/base/user_text.hpp"
#include "tickwire/types.hpp"
#include "world/shared/text.hpp"

namespace client {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view replay_extension = ".replay";

std::string format_file_size(std::uintmax_t bytes) {
  if (bytes < 999'000) return fmt::format("{} kB", (bytes + 999) / 1000);
  return fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6);
}

}  // namespace

fs::path replay_folder(const fs::path& config_folder) {
  return config_folder.empty() ? fs::path{} : config_folder / "replays";
}

fs::path new_replay_path(const fs::path& folder, cubes::Mode mode) {
  if (folder.empty()) throw tickwire::Error{"there is no home folder to keep a replay in"};
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    throw tickwire::Error{fmt::format("cannot create {}: {}", folder.string(), error.message())};
  }

  const auto stem = fmt::format("{}-{:%Y-%m-%d-%H%M%S}", cubes::name_of(mode), cli::local_time());
  fs::path file = folder / fmt::format("{}{}", stem, replay_extension);
  for (int copy = 2; fs::exists(file, error); ++copy) {
    file = folder / fmt::format("{}-{}{}", stem, copy, replay_extension);
  }
  return file;
}

std::vector<ReplayFile> list_replays(const fs::path& folder) {
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  std::error_code error;
  std::error_code ignored;
  for (fs::directory_iterator entry{folder, error}, end; !error && entry != end;
       entry.increment(error)) {
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (hidden || !entry->is_regular_file(ignored)) continue;
    found.emplace_back(entry->last_write_time(ignored), entry->path());
  }
  std::ranges::sort(found, std::greater{});
  found.resize(std::min(found.size(), max_listed_replays));

  std::vector<ReplayFile> files;
  for (const auto& [time, path] : found) {
    const fs::path name = path.extension() == replay_extension ? path.stem() : path.filename();
    const std::uintmax_t bytes = fs::file_size(path, error);
    if (!error) files.push_back({path, cubes::clean_text(name.string()), format_file_size(bytes)});
  }
  return files;
}

fs::path typed_replay_path(std::string_view typed, const fs::path& folder) {
  typed = tickwire::trim_user_text(typed);
  if (typed.size() > 1 && typed.front() == typed.back() && (typed[0] == '"' || typed[0] == '\'')) {
    typed = typed.substr(1, typed.size() - 2);
  }
  if (typed.starts_with("~/")) return cli::home_folder() / typed.substr(2);

  std::error_code ignored;
  const fs::path path{typed};
  return !fs::exists(path, ignored) && fs::exists(folder / path, ignored) ? folder / path : path;
}

}  // namespace client
