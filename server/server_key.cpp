#include "server/server_key.hpp"

#include <fmt/format.h>

#include "cli/config_folder.hpp"
#include "tickwire/credentials.hpp"

namespace hosting {

KeyFile default_key_file() {
  const std::filesystem::path folder = cli::config_folder();
  return {folder.empty() ? folder : folder / "server-key"};
}

ServerKey load_server_key(const KeyFile& file) {
  if (file.path.empty()) return {.origin = "there is no home folder to store the key in"};
  try {
    return {tickwire::load_or_create_key(file.path), file.path.string()};
  } catch (const tickwire::Error& error) {
    // Players may remember the key in this file, and would refuse a server with another.
    if (std::error_code ignored; exists(symlink_status(file.path, ignored))) {
      throw tickwire::UsageError{
          fmt::format("{}; restore it, or move it away to get a new key", error.what())};
    }
    if (file.required) throw tickwire::UsageError{error.what()};
    return {.origin = error.what()};
  }
}

}  // namespace hosting
