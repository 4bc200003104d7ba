#include "cli/platform/streams.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <thread>

namespace cli {

void write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd writable{.fd = descriptor, .events = POLLOUT};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return;
    }
  }
}

std::string read_some(int descriptor) {
  // Otherwise these signals suspend the whole process when a background job uses its terminal.
  std::signal(SIGTTIN, SIG_IGN);
  std::signal(SIGTTOU, SIG_IGN);

  std::array<char, 4096> buffer{};
  while (true) {
    const ssize_t size = read(descriptor, buffer.data(), buffer.size());
    if (size >= 0) return {buffer.data(), static_cast<std::size_t>(size)};
    // Reading a terminal from a background job fails with EIO.
    if (errno != EIO && errno != EAGAIN && errno != EINTR) return {};
    std::this_thread::sleep_for(std::chrono::milliseconds{250});
  }
}

bool can_resume_after_eof(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode);
}

bool is_terminal(int descriptor) {
  return isatty(descriptor) == 1;
}

}  // namespace cli
