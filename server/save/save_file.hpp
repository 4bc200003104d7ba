// The SQLite file of a save, locked against other servers. One thread at a time may use it.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "cli/platform/files.hpp"
#include "server/save/format.hpp"

namespace hosting {

class SaveFile {
 public:
  /// Opens or creates the file. On failure, the constructor and `read` leave the file unchanged and
  /// throw tickwire::UsageError, which names the file and the cause.
  explicit SaveFile(std::filesystem::path path);
  ~SaveFile();

  [[nodiscard]] SaveContents read();
  /// Atomic, and durable on return. Throws tickwire::Error with the cause but not the file name.
  void write(const cubes::SaveChanges& changes);

  /// Throws like `write` if the file has been moved, deleted or replaced.
  void check_not_moved() const;
  /// Whether the file already existed with a size of zero.
  [[nodiscard]] bool was_empty() const { return was_empty_; }

 private:
  void check_header() const;
  [[noreturn]] void refuse(std::string_view why) const;

  std::filesystem::path path_;
  bool was_empty_ = false;
  // SQLite locks only during a transaction, so a backup can read in between. `lock_` is held for
  // the whole run. It is declared first so that it closes last: closing any descriptor of a file
  // drops SQLite's locks on that file.
  std::unique_ptr<cli::FileLock> lock_;
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace hosting
