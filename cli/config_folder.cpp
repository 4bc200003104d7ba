#include "cli/config_folder.hpp"

#include "cli/platform/process.hpp"
#include "tickwire/credentials.hpp"

namespace cli {

namespace fs = std::filesystem;

fs::path config_folder() {
  const fs::path settings = settings_folder();
  return settings.empty() ? settings : settings / "tickwire";
}

tickwire::SecretKey user_key() {
  const fs::path folder = config_folder();
  if (folder.empty()) throw tickwire::Error{"there is no home folder to store the key in"};
  return tickwire::load_or_create_key(folder / "key");
}

}  // namespace cli
