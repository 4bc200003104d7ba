#include "cli/config_folder.hpp"

#include <cstdlib>
#include <system_error>

#include "tickwire/credentials.hpp"

namespace cli {

namespace fs = std::filesystem;

fs::path config_folder() {
  const char* config = std::getenv("XDG_CONFIG_HOME");
  if (config != nullptr && fs::path{config}.is_absolute()) return fs::path{config} / "tickwire";

  const char* home = std::getenv("HOME");
  std::error_code ignored;
  if (home == nullptr || !fs::is_directory(home, ignored)) return {};
  return fs::path{home} / ".config" / "tickwire";
}

tickwire::SecretKey user_key() {
  const fs::path folder = config_folder();
  if (folder.empty()) throw tickwire::Error{"there is no home folder to keep a key in"};
  return tickwire::load_or_create_key(folder / "key");
}

}  // namespace cli
