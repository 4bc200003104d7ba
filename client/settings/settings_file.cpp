#include "client/settings/settings_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>

#include "cli/platform/files.hpp"
#include "cli/platform/process.hpp"
#include "client/settings/settings_toml.hpp"
#include "net/platform/files.hpp"
#include "tickwire/types.hpp"

namespace client {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_file_bytes = 1 << 20;

std::string read_text(const fs::path& file) {
  if (!fs::is_regular_file(file)) throw tickwire::Error{"it is not a file"};
  return tickwire::read_small_file(file, max_file_bytes);
}

// Renaming over a file bypasses its permissions, so check them explicitly.
void require_writable(const fs::path& file) {
  if (!fs::exists(file)) return;
  const bool no_write_bit =
      (fs::status(file).permissions() & fs::perms::owner_write) == fs::perms::none;
  if (no_write_bit || cli::check_writable(file)) throw tickwire::Error{"it is read-only"};
}

// Writes a temporary file and renames it, so a crash or a full disk leaves the old file intact.
void replace_text(const fs::path& file, const std::string& text) {
  require_writable(file);
  fs::create_directories(file.parent_path());
  const fs::path target = fs::is_symlink(file) ? fs::weakly_canonical(file) : file;
  const fs::path temporary = fmt::format("{}.{}", target.string(), cli::process_id());

  std::ofstream out{temporary, std::ios::binary};
  out << text;
  out.close();
  const std::error_code error =
      out ? cli::replace_file(temporary, target) : std::error_code{errno, std::generic_category()};
  if (!error) return;

  fs::remove(temporary);
  throw tickwire::Error{error.message()};
}

template <typename Work>
std::string catch_problem(const fs::path& file, const Work& work) {
  std::string cause;
  try {
    work();
    return {};
  } catch (const fs::filesystem_error& error) {
    cause = error.code().message();
  } catch (const tickwire::Error& error) {
    cause = error.what();
  }
  return fmt::format("Settings will not be saved, and {} is left as it is: {}", file.string(),
                     cause);
}

}  // namespace

SettingsFile::SettingsFile(const fs::path& folder) : file_{folder / "client.toml"} {
  if (folder.empty()) {
    problem_ = "Settings will not be saved: there is no home folder";
    return;
  }

  problem_ = catch_problem(file_, [&] {
    if (!fs::exists(file_)) return;
    stored_ = parse_settings(read_text(file_));
    require_writable(file_);
  });
}

void SettingsFile::save(const UserSettings& settings) {
  if (!problem_.empty() || settings == stored_) return;

  problem_ = catch_problem(file_, [&] {
    // Throws if the user has broken the file in an editor since it was read.
    if (fs::exists(file_)) parse_settings(read_text(file_));
    replace_text(file_, to_toml(settings));
    stored_ = settings;
  });
}

}  // namespace client
