#include "cli/platform/files.hpp"

#include <io.h>

#include "net/platform/windows/handle.hpp"

namespace cli {

namespace fs = std::filesystem;
using tickwire::Handle;
using tickwire::last_error;
using tickwire::open_file;

// _waccess ignores access control lists. On a folder, FILE_WRITE_DATA means FILE_ADD_FILE.
std::error_code check_writable(const fs::path& path) {
  const Handle file = open_file(path.c_str(), FILE_WRITE_DATA, tickwire::share_all, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS);
  // A sharing violation only means that another program has the file open, not that we lack access.
  if (file || GetLastError() == ERROR_SHARING_VIOLATION) return {};
  return last_error();
}

std::error_code write_new_file(const fs::path& path, std::string_view text) {
  Handle file = open_file(path.c_str(), GENERIC_WRITE, 0, CREATE_NEW);
  if (!file) return last_error();
  if (DWORD done = 0; WriteFile(file.get(), text.data(), text.size(), &done, nullptr)) return {};

  const std::error_code error = last_error();
  file.reset();
  DeleteFileW(path.c_str());
  return error;
}

std::error_code replace_file(const fs::path& source, const fs::path& target) {
  return tickwire::move_file(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING);
}

int open_for_appending(const fs::path& path) {
  Handle file = open_file(path.c_str(), FILE_APPEND_DATA, tickwire::share_all, OPEN_ALWAYS);
  if (!file) throw std::system_error{last_error()};
  return _open_osfhandle(reinterpret_cast<std::intptr_t>(file.release()), 0);
}

void close_descriptor(int descriptor) {
  _close(descriptor);
}

struct FileLock::State {
  Handle file;
};

// FILE_SHARE_DELETE is left out, so nobody can move or delete the file while it is open.
FileLock::FileLock(const fs::path& path) : state_{std::make_unique<State>()} {
  if (std::error_code ignored; is_directory(path, ignored)) {
    throw std::system_error{make_error_code(std::errc::is_a_directory)};
  }
  state_->file = open_file(path.c_str(), GENERIC_READ | GENERIC_WRITE,
                           FILE_SHARE_READ | FILE_SHARE_WRITE, OPEN_ALWAYS);
  if (!state_->file) throw std::system_error{last_error()};
}

namespace {

// Others cannot read a locked byte, so lock one far beyond the file's end and SQLite's locks.
OVERLAPPED locked_byte() {
  OVERLAPPED position{};
  position.OffsetHigh = 1 << 30;
  return position;
}

}  // namespace

// Unlock explicitly, because Windows may delay releasing the locks of a closed file.
FileLock::~FileLock() {
  OVERLAPPED position = locked_byte();
  UnlockFileEx(state_->file.get(), 0, 1, 0, &position);
}

bool FileLock::try_lock() const {
  constexpr DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
  OVERLAPPED position = locked_byte();
  if (LockFileEx(state_->file.get(), flags, 0, 1, 0, &position) != 0) return true;
  if (GetLastError() != ERROR_LOCK_VIOLATION) throw std::system_error{last_error()};
  return false;
}

}  // namespace cli
