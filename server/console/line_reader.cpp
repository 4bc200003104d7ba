#include "server/console/line_reader.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>
#include <utility>

namespace hosting {
namespace {

constexpr std::chrono::milliseconds pause_before_retry{250};

// Empty at the end of the input.
std::string read_some(int file_descriptor) {
  std::array<char, 4096> buffer{};
  while (true) {
    const ssize_t size = ::read(file_descriptor, buffer.data(), buffer.size());
    if (size >= 0) return {buffer.data(), static_cast<std::size_t>(size)};
    // A terminal gives EIO to a job in the background, which may yet return to the foreground.
    if (errno != EIO && errno != EAGAIN && errno != EINTR) return {};
    std::this_thread::sleep_for(pause_before_retry);
  }
}

}  // namespace

class LineReader::Hatch {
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

LineReader::LineReader(int file_descriptor) : hatch_{std::make_shared<Hatch>()} {
  // Otherwise a background job that uses its terminal is stopped, game and all.
  std::signal(SIGTTIN, SIG_IGN);
  std::signal(SIGTTOU, SIG_IGN);

  std::thread{[file_descriptor, hatch = hatch_] {
    for (std::string text; !(text = read_some(file_descriptor)).empty();) hatch->put(text);
    hatch->put("\n");
  }}.detach();
}

std::optional<std::string> LineReader::next() {
  if (unsplit_.empty()) unsplit_ = hatch_->take();

  const std::size_t end = unsplit_.find('\n');
  line_.append(unsplit_, 0, std::min(end, longest_line_bytes + 1 - line_.size()));
  if (end == std::string::npos) {
    unsplit_.clear();
    return std::nullopt;
  }
  unsplit_.erase(0, end + 1);
  return std::exchange(line_, {});
}

}  // namespace hosting
