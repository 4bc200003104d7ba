#include "net/replay/chunks.hpp"

#include <fmt/format.h>
#include <sodium.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <system_error>

#include "net/replay/limits.hpp"

namespace tickwire {
namespace {

std::uint32_t checksum(Bytes bytes) {
  std::array<unsigned char, crypto_generichash_BYTES_MIN> hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                     bytes.size(), nullptr, 0);
  std::uint32_t first_bytes = 0;
  std::memcpy(&first_bytes, hash.data(), sizeof first_bytes);
  return first_bytes;
}

std::uint32_t checksum(const ChunkHeader& header) {
  return checksum(
      std::as_bytes(std::span{&header, 1}).first(offsetof(ChunkHeader, header_checksum)));
}

void append(std::vector<std::byte>& file, Bytes bytes) {
  std::ranges::copy(bytes, std::back_inserter(file));
}

}  // namespace

void append_signature(std::vector<std::byte>& file) {
  append(file, std::as_bytes(std::span{replay_signature}));
  append(file, std::as_bytes(std::span{&replay_version, 1}));
}

void append_chunk(std::vector<std::byte>& file, ChunkHeader header, Bytes body) {
  if (body.size() > max_chunk_bytes) {
    throw Error{fmt::format("the world, or one second of it, takes more than {} MiB",
                            max_chunk_bytes >> 20)};
  }
  header.body_size = body.size();
  header.body_checksum = checksum(body);
  header.header_checksum = checksum(header);
  append(file, std::as_bytes(std::span{&header, 1}));
  append(file, body);
}

ChunkReader::ChunkReader(const std::filesystem::path& path) {
  // Opening a pipe would block, and seeking in one is impossible.
  std::error_code error;
  if (exists(path, error) && !is_regular_file(path, error)) throw Error{"it is not a regular file"};
  file_ = open_for_reading(path);
  size_ = file_size(path, error);
  if (error) throw Error{error.message()};
  if (size_ == 0) throw Error{"it is empty"};

  std::string start(std::min<std::uint64_t>(size_, replay_signature.size()), '\0');
  read(0, std::as_writable_bytes(std::span{start}));
  if (!replay_signature.starts_with(start)) throw Error{"it is not a tickwire replay"};
  if (size_ < first_chunk_offset) return;

  std::uint32_t version = 0;
  read(replay_signature.size(), std::as_writable_bytes(std::span{&version, 1}));
  if (version == 0) throw BadMessage{"format version 0"};
  if (version > replay_version) {
    throw Error{
        fmt::format("it has format version {}, and this build reads only up to {}; use a "
                    "newer build",
                    version, replay_version)};
  }
}

std::optional<Chunk> ChunkReader::chunk_at(std::uint64_t offset) {
  ChunkHeader header;
  if (offset + sizeof header > size_) return std::nullopt;
  read(offset, std::as_writable_bytes(std::span{&header, 1}));

  if (header.header_checksum != checksum(header)) {
    // After a power cut, some file systems leave zeros in place of the last writes.
    if (only_zeros_from(offset)) return std::nullopt;
    throw BadMessage{"a wrong checksum"};
  }
  if (header.body_size > max_chunk_bytes) throw BadMessage{"an oversized chunk"};

  const Chunk chunk{header, offset};
  if (chunk.end() > size_) return std::nullopt;
  return chunk;
}

std::vector<std::byte> ChunkReader::body(const Chunk& chunk) {
  std::vector<std::byte> bytes(chunk.body_size);
  if (!bytes.empty()) read(chunk.offset + sizeof(ChunkHeader), bytes);
  if (checksum(bytes) != chunk.body_checksum) throw BadMessage{"a wrong checksum"};
  return bytes;
}

void ChunkReader::read(std::uint64_t offset, std::span<std::byte> out) {
  seek_file(file_.get(), offset);
  if (std::fread(out.data(), 1, out.size(), file_.get()) == out.size()) return;
  if (std::feof(file_.get()) != 0) throw Error{"it has shrunk since it was opened"};
  throw Error{std::generic_category().message(errno)};
}

bool ChunkReader::only_zeros_from(std::uint64_t offset) {
  for (std::vector<std::byte> block; offset < size_; offset += block.size()) {
    block.resize(std::min<std::uint64_t>(size_ - offset, 1 << 16));
    read(offset, block);
    if (std::ranges::any_of(block, [](std::byte byte) { return byte != std::byte{}; }))
      return false;
  }
  return true;
}

}  // namespace tickwire
