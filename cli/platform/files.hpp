// File operations that the standard library does not offer portably.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

namespace cli {

/// Returns an error if this user cannot write to the file or, for a folder, create a file in it.
std::error_code check_writable(const std::filesystem::path& path);

/// Fails with std::errc::file_exists if the file exists. Leaves no partial file after a failure.
std::error_code write_new_file(const std::filesystem::path& path, std::string_view text);

/// Renames `source` to `target` atomically, replacing `target` if it exists.
std::error_code replace_file(const std::filesystem::path& source,
                             const std::filesystem::path& target);

/// Returns a descriptor for `write_all`. On POSIX, only this user can access a new file. Other
/// programs can still rename or delete it. Throws std::system_error.
int open_for_appending(const std::filesystem::path& path);
void close_descriptor(int descriptor);

/// An advisory lock on a file. It excludes only other FileLocks, and does not interfere with
/// SQLite's locks. Errors throw std::system_error.
class FileLock {
 public:
  /// Opens the file, or creates it. On POSIX, only this user can access a new file.
  explicit FileLock(const std::filesystem::path& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// Returns false if another FileLock holds the lock. The destructor releases the lock.
  [[nodiscard]] bool try_lock() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cli
