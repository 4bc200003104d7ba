// How a blob is cut into chunks, which both ends must agree on. Chunk 0 is the blob's name.
#pragma once

#include <cstddef>
#include <cstdint>

#include "tickwire/types.hpp"

namespace tickwire {

/// Fits in a datagram even if packing makes it a sixteenth larger, which is the worst case.
inline constexpr std::size_t chunk_bytes = 1088;
inline constexpr std::size_t max_blob_name_bytes = 255;

/// How far past the first missing chunk the server may send. This limits an acknowledgement's size.
inline constexpr std::uint32_t max_chunk_span = 4096;

constexpr std::uint32_t chunk_count(std::size_t blob_bytes) {
  return static_cast<std::uint32_t>(1 + (blob_bytes + chunk_bytes - 1) / chunk_bytes);
}

/// Where the data of a chunk other than 0 starts.
constexpr std::size_t chunk_offset(std::uint32_t index) {
  return (index - 1) * chunk_bytes;
}

/// A clock as it travels in chunks and acknowledgements.
inline std::uint32_t stamp_ms(Time time) {
  return static_cast<std::uint32_t>(time.time_since_epoch() / std::chrono::milliseconds{1});
}

}  // namespace tickwire
