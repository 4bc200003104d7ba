// Implements extensions.hpp for POSIX systems other than Linux, such as macOS.
#include <fcntl.h>

#include "cli/platform/posix/extensions.hpp"
#include "cli/platform/process.hpp"

namespace cli {

// On macOS, flock conflicts with SQLite's locks, so this locks one byte far beyond them. The lock
// belongs to the descriptor, not the process, so it survives when SQLite unlocks the whole file.
bool try_lock_descriptor(int descriptor) {
  struct flock lock{};
  lock.l_type = F_WRLCK;
  lock.l_start = off_t{1} << 62;
  lock.l_len = 1;
  return fcntl(descriptor, F_OFD_SETLK, &lock) == 0;
}

void prefer_huge_pages(int /*clients*/) {}

}  // namespace cli
