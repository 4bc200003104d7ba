#include "net/wire/packing.hpp"

#include <fmt/format.h>

#include <cassert>

#include "tickwire/detail/per_thread.hpp"

namespace tickwire {
namespace {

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
  kj::ArrayOutputStream packed{{scratch().packed.data(), scratch().packed.size()}};
  capnp::writePackedMessage(packed, message_);
  return std::as_bytes(std::span{packed.getArray().begin(), packed.getArray().size()});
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
