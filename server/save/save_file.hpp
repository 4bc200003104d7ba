// A save on disk, held against other servers. One thread at a time may use it.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "cli/platform/files.hpp"
#include "server/save/format.hpp"

namespace hosting {

class SaveFile {
 public:
  /// Opens the file or makes it. This and `read` throw tickwire::UsageError, which names the file
  /// and the cause, and leave the file as it was.
  explicit SaveFile(std::filesystem::path path);
  ~SaveFile();

  [[nodiscard]] SaveContents read();
  /// All of it is on disk on return, or none. Throws tickwire::Error with the cause alone.
  void write(const cubes::Changes& changes);

  /// Throws as `write` does, once it has been moved, deleted or replaced.
  void check_not_moved() const;
  /// Whether it existed, with no bytes.
  [[nodiscard]] bool was_empty() const { return was_empty_; }

 private:
  void check_header() const;
  [[noreturn]] void refuse(std::string_view why) const;

  std::filesystem::path path_;
  bool was_empty_ = false;
  // SQLite's locks last for a transaction, so that a backup can read in between. This one lasts for
  // the run. Closing any descriptor of a file drops SQLite's locks on it, so it is closed last.
  std::unique_ptr<cli::FileLock> lock_;
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace hosting
