// Loads a client's state into the CPU's cache while earlier clients are handled. A large server
// visits that state a few times a tick, and by then other clients' state has pushed it out.
#pragma once

#include <atomic>
#include <cstddef>
#include <span>

namespace tickwire {

/// Functions that prefetch a structure take a *depth*, and are called with each from 0 to 3 in
/// turn. It is the number of pointers to follow, each of which an earlier call has loaded.
inline constexpr std::size_t prefetch_depths = 4;

/// Does nothing for null.
template <typename T>
void prefetch(const T* first, std::size_t count = 1) {
  constexpr std::size_t cache_line_bytes = 64;
  if (first == nullptr || count == 0) return;

  const std::span bytes = std::as_bytes(std::span{first, count});
  for (std::size_t offset = 0; offset < bytes.size(); offset += cache_line_bytes) {
    __builtin_prefetch(&bytes[offset]);
  }
  __builtin_prefetch(&bytes.back());
  // Otherwise GCC finds that the function has no effect, and removes every call.
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

template <typename Container>
void prefetch_elements(const Container& container) {
  prefetch(container.data(), container.size());
}

/// Calls `work(index)` for each index from `first` to before `end`. During the four calls before
/// that one, it calls `load(index, depth)` with each depth.
template <typename Load, typename Work>
void for_each_prefetched(std::size_t first, std::size_t end, const Load& load, const Work& work) {
  for (std::size_t ahead = first; ahead < end + prefetch_depths; ++ahead) {
    for (std::size_t depth = 0; depth < prefetch_depths; ++depth) {
      if (ahead >= first + depth && ahead < end + depth) load(ahead - depth, depth);
    }
    if (ahead >= first + prefetch_depths) work(ahead - prefetch_depths);
  }
}

}  // namespace tickwire
