// The server's log, which never makes its caller wait for the reader.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <thread>

namespace hosting {

/// Stamps lines with the local time, and writes them on a thread of its own.
class AsyncLog {
 public:
  /// Past this much unread text, new lines are left out. A line then says how many.
  static constexpr std::size_t max_backlog_bytes = 1 << 20;

  explicit AsyncLog(int file_descriptor);
  /// Gives the reader a second to take what is left, and no longer.
  ~AsyncLog();

  AsyncLog(const AsyncLog&) = delete;
  AsyncLog& operator=(const AsyncLog&) = delete;

  void write(std::string_view line);

 private:
  class Backlog;

  // Shared, since a thread that is stuck in a write outlives the log.
  std::shared_ptr<Backlog> backlog_;
  std::thread writer_;
};

}  // namespace hosting
