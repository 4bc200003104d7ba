// A program's log output, which never blocks the caller, even if nobody reads it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string_view>
#include <thread>

namespace cli {

/// Prefixes each line with the local time, and writes it on a background thread.
class AsyncLog {
 public:
  /// With this much text still unwritten, new lines are dropped. A later line gives the count.
  static constexpr std::size_t max_backlog_bytes = 1 << 20;

  explicit AsyncLog(int file_descriptor);
  /// Appends to the file. Throws std::system_error if it cannot be opened.
  explicit AsyncLog(const std::filesystem::path& file);
  /// Waits up to a second for the remaining lines to be written.
  ~AsyncLog();

  AsyncLog(const AsyncLog&) = delete;
  AsyncLog& operator=(const AsyncLog&) = delete;

  void write(std::string_view line);

 private:
  class Backlog;

  AsyncLog(int file_descriptor, bool owns_descriptor);

  // Shared, because the writer thread can stay blocked after the AsyncLog is destroyed.
  std::shared_ptr<Backlog> backlog_;
  std::thread writer_;
};

}  // namespace cli
