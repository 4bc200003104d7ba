#include "net/wire/packing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "net/wire/packed_words.hpp"
#include "tickwire/detail/per_thread.hpp"

namespace tickwire {
namespace {

// The limit of Cap'n Proto's own readers.
constexpr std::size_t max_segments = 511;

struct PackingScratch {
  /// All zero between messages. The message builder requires that, and zeroes it again when done.
  std::vector<std::uint64_t> segment = std::vector<std::uint64_t>(max_unpacked_words);
  /// A word packs to at most ten bytes, and two more words hold the segment table.
  std::vector<kj::byte> packed = std::vector<kj::byte>((max_unpacked_words + 2) * 10);
  bool busy = false;
};

PackingScratch& scratch() {
  thread_local auto& for_this_thread = detail::new_for_thread<PackingScratch>();
  return for_this_thread;
}

}  // namespace

Packer::Packer()
    : message_{{reinterpret_cast<capnp::word*>(scratch().segment.data()), max_unpacked_words}} {
  assert(!scratch().busy);
  scratch().busy = true;
}

Packer::~Packer() noexcept {
  scratch().busy = false;
}

Bytes Packer::finish() {
  if (const auto segments = message_.getSegmentsForOutput(); segments.size() == 1) {
    const detail::Word table = detail::Word{segments[0].size()} << 32;
    auto* const start = reinterpret_cast<std::byte*>(scratch().packed.data());
    return {start, pack_words({scratch().segment.data(), segments[0].size()},
                              pack_words({&table, 1}, start))};
  }

  kj::ArrayOutputStream packed{{scratch().packed.data(), scratch().packed.size()}};
  capnp::writePackedMessage(packed, message_);
  return std::as_bytes(std::span{packed.getArray().begin(), packed.getArray().size()});
}

// The table is a list of 32-bit numbers: the count of segments minus one, and then their sizes.
UnpackedWords::UnpackedWords(Bytes packet) {
  const auto require = [](bool valid) {
    if (!valid) throw BadMessage{malformed_message};
  };
  const auto table_entry = [this](std::size_t index) -> std::uint64_t {
    return static_cast<std::uint32_t>(small_[index / 2] >> index % 2 * 32);
  };

  words_ = small_;
  require(unpack_words(packet, words_.first(1)));
  const std::uint64_t segments = table_entry(0) + 1;
  require(segments <= max_segments);
  const std::size_t table_words = segments / 2 + 1;
  require(unpack_words(packet, words_.subspan(1, table_words - 1)));

  std::uint64_t size = 0;
  for (std::size_t segment = 1; segment <= segments; ++segment) size += table_entry(segment);
  require(size <= max_unpacked_words);
  if (table_words + size > small_.size()) {
    large_.resize(table_words + size);
    std::copy_n(small_.begin(), table_words, large_.begin());
    words_ = large_;
  }
  words_ = words_.first(table_words + size);
  require(unpack_words(packet, words_.subspan(table_words)));
}

SharedPacket share(Bytes bytes) {
  return std::make_shared<const std::vector<std::byte>>(bytes.begin(), bytes.end());
}

SharedPacket pack_payload(const detail::PayloadWriter& write) {
  Packer packer;
  const auto payload = packer.init<capnp::AnyPointer>();
  write(payload);
  check_payload_size(payload);
  return share(packer.finish());
}

void copy_payload(const SharedPacket& payload, capnp::AnyPointer::Builder to) {
  unpack<capnp::AnyPointer>(*payload, [&](detail::PayloadReader from) { to.set(from); });
}

void check_payload_size(capnp::AnyPointer::Builder payload) {
  const std::size_t bytes = payload.targetSize().wordCount * sizeof(capnp::word);
  if (bytes > max_message_bytes) {
    throw std::length_error{
        fmt::format("a message of {} bytes is over the limit of {}", bytes, max_message_bytes)};
  }
}

void check_payload_size(const detail::PayloadWriter& write) {
  Packer packer;
  const auto payload = packer.init<wire::ToServer>().initRequest();
  write(payload);
  check_payload_size(payload);
}

detail::PayloadReader within_size_limit(detail::PayloadReader payload) {
  if (payload.targetSize().wordCount * sizeof(capnp::word) > max_message_bytes) {
    throw BadMessage{"an oversized message"};
  }
  return payload;
}

}  // namespace tickwire
