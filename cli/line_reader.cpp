#include "cli/line_reader.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "cli/platform/streams.hpp"
#include "net/platform/sleep.hpp"

namespace cli {

// Passes one chunk of input at a time from the reading thread. `put` blocks while it is full.
class LineReader::Mailbox {
 public:
  void put(std::string text) {
    std::unique_lock lock{mutex_};
    emptied_.wait(lock, [this] { return text_.empty(); });
    text_ = std::move(text);
  }

  std::string take() {
    const std::lock_guard lock{mutex_};
    emptied_.notify_one();
    return std::exchange(text_, {});
  }

 private:
  std::mutex mutex_;
  std::condition_variable emptied_;
  std::string text_;
};

LineReader::LineReader(int file_descriptor) : mailbox_{std::make_shared<Mailbox>()} {
  std::thread{[file_descriptor, mailbox = mailbox_] {
    while (true) {
      bool mid_line = false;
      for (std::string text; !(text = read_some(file_descriptor)).empty();) {
        mid_line = !text.ends_with('\n');
        mailbox->put(text);
      }
      if (mid_line) mailbox->put("\n");
      if (!can_resume_after_eof(file_descriptor)) return;
      // Poll for a new writer. Blocking would mean reopening the pipe, which may have no name.
      tickwire::sleep_until(std::chrono::steady_clock::now() + std::chrono::milliseconds{100});
    }
  }}.detach();
}

std::optional<std::string> LineReader::next() {
  if (buffer_.empty()) buffer_ = mailbox_->take();

  const std::size_t end = buffer_.find('\n');
  line_.append(buffer_, 0, std::min(end, max_length_bytes + 1 - line_.size()));
  if (end == std::string::npos) {
    buffer_.clear();
    return std::nullopt;
  }
  buffer_.erase(0, end + 1);
  return std::exchange(line_, {});
}

}  // namespace cli
