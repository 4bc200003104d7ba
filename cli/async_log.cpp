#include "cli/async_log.hpp"

#include <fmt/chrono.h>

#include <condition_variable>
#include <mutex>
#include <string>
#include <utility>

#include "cli/platform/files.hpp"
#include "cli/platform/process.hpp"
#include "cli/platform/streams.hpp"

namespace cli {
namespace {

constexpr std::chrono::seconds flush_timeout{1};

std::string with_timestamp(std::string_view line) {
  return fmt::format("{:%F %T} {}\n", local_time(), line);
}

}  // namespace

class AsyncLog::Backlog {
 public:
  void add(std::string_view text) {
    const std::lock_guard lock{mutex_};
    // After one dropped line, keep dropping until `take`, so that its notice marks the exact gap.
    if (dropped_lines_ > 0 || text_.size() + text.size() > max_backlog_bytes) {
      ++dropped_lines_;
    } else {
      text_ += text;
    }
    changed_.notify_all();
  }

  /// Blocks until there is text. Returns an empty string once the backlog is closed and drained.
  std::string take() {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [this] { return !text_.empty() || dropped_lines_ > 0 || closed_; });

    if (dropped_lines_ > 0) {
      text_ += with_timestamp(
          fmt::format("{} lines were dropped here because the log was not being read",
                      std::exchange(dropped_lines_, 0)));
    }
    drained_ = text_.empty();
    changed_.notify_all();
    return std::exchange(text_, {});
  }

  /// Returns whether everything was written within `flush_timeout`.
  bool close() {
    std::unique_lock lock{mutex_};
    closed_ = true;
    changed_.notify_all();
    return changed_.wait_for(lock, flush_timeout, [this] { return drained_; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::string text_;
  std::size_t dropped_lines_ = 0;
  bool closed_ = false;
  bool drained_ = false;
};

AsyncLog::AsyncLog(int file_descriptor) : AsyncLog{file_descriptor, false} {}

AsyncLog::AsyncLog(const std::filesystem::path& file) : AsyncLog{open_for_appending(file), true} {}

AsyncLog::AsyncLog(int file_descriptor, bool owns_descriptor)
    : backlog_{std::make_shared<Backlog>()},
      writer_{[file_descriptor, owns_descriptor, backlog = backlog_] {
        for (std::string text = backlog->take(); !text.empty(); text = backlog->take()) {
          write_all(file_descriptor, text);
        }
        if (owns_descriptor) close_descriptor(file_descriptor);
      }} {}

AsyncLog::~AsyncLog() {
  if (backlog_->close()) {
    writer_.join();
  } else {
    writer_.detach();
  }
}

void AsyncLog::write(std::string_view line) {
  backlog_->add(with_timestamp(line));
}

}  // namespace cli
