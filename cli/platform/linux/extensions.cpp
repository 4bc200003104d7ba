// File locking and huge pages on Linux.
#include "cli/platform/posix/extensions.hpp"

#include <malloc.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>

#include "cli/platform/process.hpp"

namespace cli {
namespace {

constexpr int min_clients_for_huge_pages = 200;
// This reserves only address space. A page uses memory once it is touched.
constexpr int heap_growth_bytes = 1 << 30;
constexpr int mmap_threshold_bytes = 16 << 20;

}  // namespace

// Released servers use flock, so this must too. On Linux, flock is independent of SQLite's locks.
bool try_lock_descriptor(int descriptor) {
  return flock(descriptor, LOCK_EX | LOCK_NB) == 0;
}

void prefer_huge_pages(int clients) {
  // Under 'ulimit -v', the large heap would leave no address space for thread stacks.
  rlimit address_space{};
  getrlimit(RLIMIT_AS, &address_space);
  if (clients < min_clients_for_huge_pages || address_space.rlim_cur != RLIM_INFINITY) return;

  // madvise applies only to memory that is already mapped, so grow the heap in one step first.
  mallopt(M_TOP_PAD, heap_growth_bytes);
  mallopt(M_MMAP_THRESHOLD, mmap_threshold_bytes);
  char* const old_end = static_cast<char*>(sbrk(0));
  void* volatile block = std::malloc(mmap_threshold_bytes / 2);
  std::free(block);
  madvise(old_end, static_cast<char*>(sbrk(0)) - old_end, MADV_HUGEPAGE);
}

}  // namespace cli
