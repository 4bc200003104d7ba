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
// Address space alone: a page is paid for when it is first used.
constexpr int heap_growth_bytes = 1 << 30;
constexpr int mmap_threshold_bytes = 16 << 20;

}  // namespace

// Every released server takes this kind of lock, and on Linux it leaves SQLite's alone.
bool try_lock_descriptor(int descriptor) {
  return flock(descriptor, LOCK_EX | LOCK_NB) == 0;
}

void prefer_huge_pages(int clients) {
  // Under 'ulimit -v', such a heap would leave no room for the threads' stacks.
  rlimit address_space{};
  getrlimit(RLIMIT_AS, &address_space);
  if (clients < min_clients_for_huge_pages || address_space.rlim_cur != RLIM_INFINITY) return;

  // The advice holds only for what is mapped already, so the heap is made to grow in one step.
  mallopt(M_TOP_PAD, heap_growth_bytes);
  mallopt(M_MMAP_THRESHOLD, mmap_threshold_bytes);
  char* const old_end = static_cast<char*>(sbrk(0));
  void* volatile block = std::malloc(mmap_threshold_bytes / 2);
  std::free(block);
  madvise(old_end, static_cast<char*>(sbrk(0)) - old_end, MADV_HUGEPAGE);
}

}  // namespace cli
