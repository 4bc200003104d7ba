#include "client/settings/settings_file.hpp"

#include <fmt/format.h>

#include "client/settings/settings_toml.hpp"
#include "client/settings/user_file.hpp"
#include "tickwire/types.hpp"

namespace client {

SettingsFile::SettingsFile(const std::filesystem::path& folder)
    : file_{folder.empty() ? folder : folder / "client.toml"} {
  if (file_.empty()) {
    problem_ = "Settings will not be saved: there is no home folder";
    return;
  }

  try {
    stored_ = parse_settings(read_user_file(file_));
    require_writable(file_);
  } catch (const tickwire::Error& error) {
    set_problem(error.what());
  }
}

void SettingsFile::save(const UserSettings& settings) {
  if (file_.empty() || settings == stored_) return;

  try {
    // Another window or an editor may have changed the file, or broken it, since it was read.
    edit_user_file(file_, [&](const std::string& text) {
      return to_toml(text.empty() ? settings
                                  : merge_settings(stored_, settings, parse_settings(text)));
    });
    stored_ = settings;
    problem_.clear();
  } catch (const tickwire::Error& error) {
    set_problem(error.what());
  }
}

void SettingsFile::set_problem(std::string_view cause) {
  problem_ =
      fmt::format("Settings will not be saved, and {} is left as it is: {}", file_.string(), cause);
}

}  // namespace client
