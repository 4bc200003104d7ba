// What the programs do with files that the standard library cannot do on every system.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

namespace cli {

/// Why this user cannot write to the file, or make a file in the folder.
std::error_code check_writable(const std::filesystem::path& path);

/// Fails with std::errc::file_exists if the name is taken, and leaves no file behind on any
/// failure.
std::error_code write_new_file(const std::filesystem::path& path, std::string_view text);

/// Renames `source` to `target` in one step, also if that exists.
std::error_code replace_file(const std::filesystem::path& source,
                             const std::filesystem::path& target);

/// An open file, and a lock on it that only other FileLocks heed. It leaves SQLite's locks alone.
/// Every call throws std::system_error.
class FileLock {
 public:
  /// Makes the file if it is missing, for this user alone where a file has a mode.
  explicit FileLock(const std::filesystem::path& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// False if another holds the lock. It lasts as long as this object.
  [[nodiscard]] bool try_lock() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cli
