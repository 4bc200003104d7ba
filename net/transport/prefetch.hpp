// With a thousand clients, each one's state has left the cache by its next turn. Asking for all of
// it at once takes about as long as one miss.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace tickwire {

inline void prefetch_bytes(std::span<const std::byte> bytes) {
  constexpr std::size_t cache_line = 64;
  for (std::size_t at = 0; at < bytes.size(); at += cache_line) __builtin_prefetch(&bytes[at]);
  if (!bytes.empty()) __builtin_prefetch(&bytes.back());
}

template <typename T>
void prefetch(const T& object) {
  prefetch_bytes(std::as_bytes(std::span{&object, 1}));
}

/// The elements.
template <typename T>
void prefetch(const std::vector<T>& elements) {
  prefetch_bytes(std::as_bytes(std::span{elements}));
}

}  // namespace tickwire
