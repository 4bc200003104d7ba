// The outer structure of a replay file: a signature, a version, and then chunks with checksums.
// docs/replay-format.md is the specification.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "net/platform/files.hpp"
#include "net/platform/platform.hpp"

namespace tickwire {

/// As in PNG, a transfer that alters line endings or clears the top bit changes the signature.
inline constexpr std::string_view replay_signature = "\x89TWR\r\n\x1a\n";
inline constexpr std::uint32_t replay_version = 1;
inline constexpr std::size_t first_chunk_offset = replay_signature.size() + sizeof replay_version;

/// A reader skips the kinds that it does not know.
enum class ChunkKind : std::uint32_t { game = 1, keyframe, frames, marks, end };

struct ChunkHeader {
  ChunkKind kind = ChunkKind::game;
  /// Of the latest frame so far, this chunk's included.
  std::uint32_t tick = 0;
  /// How many players have joined so far.
  std::uint32_t players = 0;
  std::uint32_t body_size = 0;
  std::uint32_t body_checksum = 0;
  /// Of the fields above.
  std::uint32_t header_checksum = 0;
};
static_assert(sizeof(ChunkHeader) == 24);

void append_signature(std::vector<std::byte>& file);
/// Fills in the header's size and checksums. Throws Error above `max_chunk_bytes`.
void append_chunk(std::vector<std::byte>& file, ChunkHeader header, Bytes body);

struct Chunk : ChunkHeader {
  std::uint64_t offset = 0;

  [[nodiscard]] std::uint64_t end() const { return offset + sizeof(ChunkHeader) + body_size; }
};

/// Reads a file as it was when it was opened. It throws BadMessage for damage, and otherwise Error.
/// Both give only the cause.
class ChunkReader {
 public:
  explicit ChunkReader(const std::filesystem::path& path);

  /// Empty at the end of the file, and for a chunk that was cut short.
  std::optional<Chunk> chunk_at(std::uint64_t offset);
  std::vector<std::byte> body(const Chunk& chunk);

 private:
  void read(std::uint64_t offset, std::span<std::byte> out);
  bool only_zeros_from(std::uint64_t offset);

  File file_;
  std::uint64_t size_ = 0;
};

}  // namespace tickwire
