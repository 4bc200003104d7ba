#include "cli/platform/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "cli/platform/posix/extensions.hpp"
#include "net/platform/files.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
  return {errno, std::generic_category()};
}

}  // namespace

std::error_code check_writable(const fs::path& path) {
  return access(path.c_str(), W_OK) == 0 ? std::error_code{} : last_error();
}

std::error_code write_new_file(const fs::path& path, std::string_view text) {
  tickwire::File file{std::fopen(path.c_str(), "wx")};
  if (!file) return last_error();
  const bool written = std::fwrite(text.data(), 1, text.size(), file.get()) == text.size();
  if (written && std::fclose(file.release()) == 0) return {};

  const std::error_code error = last_error();
  unlink(path.c_str());
  return error;
}

std::error_code replace_file(const fs::path& source, const fs::path& target) {
  return std::rename(source.c_str(), target.c_str()) == 0 ? std::error_code{} : last_error();
}

int open_for_appending(const fs::path& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for a reader.
  const int descriptor =
      open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0600);
  if (descriptor < 0) throw std::system_error{last_error()};
  return descriptor;
}

void close_descriptor(int descriptor) {
  close(descriptor);
}

struct FileLock::State {
  int descriptor = -1;
};

FileLock::FileLock(const fs::path& path) : state_{std::make_unique<State>()} {
  state_->descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (state_->descriptor < 0) throw std::system_error{last_error()};
}

FileLock::~FileLock() {
  close(state_->descriptor);
}

bool FileLock::try_lock() const {
  if (try_lock_descriptor(state_->descriptor)) return true;
  if (errno != EWOULDBLOCK) throw std::system_error{last_error()};
  return false;
}

}  // namespace cli
