#include "client/settings/user_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <chrono>
#include <fstream>

#include "cli/platform/files.hpp"
#include "cli/platform/process.hpp"
#include "net/platform/files.hpp"
#include "net/platform/sleep.hpp"
#include "tickwire/types.hpp"

namespace client {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_user_file_bytes = 1 << 20;
constexpr std::chrono::seconds lock_timeout{2};
constexpr std::chrono::milliseconds lock_retry_interval{2};

void wait_for_lock(const cli::FileLock& lock) {
  using Clock = std::chrono::steady_clock;
  for (const auto deadline = Clock::now() + lock_timeout; !lock.try_lock();) {
    if (Clock::now() > deadline) throw tickwire::Error{"another window keeps it locked"};
    tickwire::sleep_until(Clock::now() + lock_retry_interval);
  }
}

void replace_text(const fs::path& file, const std::string& text) {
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

}  // namespace

std::string read_user_file(const fs::path& file) try {
  if (!fs::exists(file)) return {};
  if (!fs::is_regular_file(file)) throw tickwire::Error{"it is not a file"};
  return tickwire::read_small_file(file, max_user_file_bytes);
} catch (const std::system_error& error) {
  throw tickwire::Error{error.code().message()};
}

// Renaming over a file bypasses its permissions, so check them explicitly.
void require_writable(const fs::path& file) try {
  if (!fs::exists(file)) return;
  const bool no_write_bit =
      (fs::status(file).permissions() & fs::perms::owner_write) == fs::perms::none;
  if (no_write_bit || cli::check_writable(file)) throw tickwire::Error{"it is read-only"};
} catch (const std::system_error& error) {
  throw tickwire::Error{error.code().message()};
}

void edit_user_file(const fs::path& file,
                    const std::function<std::string(const std::string&)>& edit) try {
  fs::create_directories(file.parent_path());
  // The lock needs a file of its own, because the edited one is replaced.
  const cli::FileLock lock{file.parent_path() / "lock"};
  wait_for_lock(lock);

  const std::string text = edit(read_user_file(file));
  require_writable(file);
  replace_text(file, text);
} catch (const std::system_error& error) {
  throw tickwire::Error{error.code().message()};
}

}  // namespace client
