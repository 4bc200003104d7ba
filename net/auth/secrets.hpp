// Containers that wipe their contents when they are destroyed, and conversions for libsodium.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "net/platform/platform.hpp"

namespace tickwire {

/// Call before the first use of libsodium. Throws Error.
void init_sodium();

/// Zeroes memory in a way that the compiler cannot remove.
void wipe(void* memory, std::size_t bytes);

/// Takes the same time wherever the contents differ.
bool equal_in_constant_time(Bytes one, Bytes other);

template <std::size_t Size>
struct Secret : std::array<std::uint8_t, Size> {
  ~Secret() { wipe(this->data(), Size); }
};

template <typename T>
struct WipingAllocator : std::allocator<T> {
  void deallocate(T* memory, std::size_t count) {
    wipe(memory, count * sizeof(T));
    std::allocator<T>::deallocate(memory, count);
  }
};

/// A secret of any length, such as a password.
using SecretBytes = std::vector<char, WipingAllocator<char>>;

/// Takes over a string that holds a secret. It must not grow, since only its last buffer is wiped.
struct SecretString : std::string {
  ~SecretString() { wipe(data(), size()); }
};

template <std::size_t Size>
Secret<Size> random_secret(Platform& platform) {
  Secret<Size> secret{};
  platform.fill_secret(std::as_writable_bytes(std::span{secret.data(), Size}));
  return secret;
}

template <typename Range>
Bytes bytes_of(const Range& range) {
  return std::as_bytes(std::span{range.begin(), range.size()});
}

inline const unsigned char* to_sodium(const std::byte* bytes) {
  return reinterpret_cast<const unsigned char*>(bytes);
}
inline unsigned char* to_sodium(std::byte* bytes) {
  return reinterpret_cast<unsigned char*>(bytes);
}

}  // namespace tickwire
