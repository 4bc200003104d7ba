// Converts between packed Cap'n Proto messages and bytes, with size limits and without allocating.
#pragma once

#include <capnp/serialize-packed.h>
#include <kj/io.h>

#include <array>
#include <exception>
#include <memory>
#include <vector>

#include "net/platform/platform.hpp"
#include "session.capnp.h"
#include "tickwire/detail/records.hpp"

namespace tickwire {

/// The largest unpacked size of a packet. With Cap'n Proto's default limit, a packet of four bytes
/// could claim 64 MiB.
inline constexpr std::size_t max_unpacked_words = 10'240;

inline constexpr const char* malformed_message = "a malformed message";

/// Builds one message. Only one Packer may exist on a thread at a time.
class Packer {
 public:
  Packer();
  ~Packer() noexcept;

  template <typename Root>
  typename Root::Builder init() {
    return message_.initRoot<Root>();
  }

  /// Valid until this thread packs again.
  Bytes finish();

 private:
  capnp::MallocMessageBuilder message_;
};

/// A packet that several queues may hold.
using SharedPacket = std::shared_ptr<const std::vector<std::byte>>;
SharedPacket share(Bytes bytes);

/// A game's message alone, as the root of a packed message. `unpack<capnp::AnyPointer>` reads it.
/// Throws std::length_error if it is larger than `max_message_bytes`.
SharedPacket pack_payload(const detail::PayloadWriter& write);

/// Copies what `pack_payload` returned into another message.
void copy_payload(const SharedPacket& payload, capnp::AnyPointer::Builder to);

/// Throws std::length_error if a game's message is larger than `max_message_bytes`.
void check_payload_size(capnp::AnyPointer::Builder payload);
void check_payload_size(const detail::PayloadWriter& write);

/// Returns a payload that a peer sent, or throws BadMessage if it exceeds `max_message_bytes`.
detail::PayloadReader within_size_limit(detail::PayloadReader payload);

inline kj::ArrayPtr<const kj::byte> to_kj(Bytes bytes) {
  return {reinterpret_cast<const kj::byte*>(bytes.data()), bytes.size()};
}

/// Wraps a kj::Exception from the game's own code, so that `unpack` does not mistake it for a
/// malformed packet.
struct GameException {
  std::exception_ptr original;
};

/// Calls a game hook. The core's `update` must catch GameException and rethrow the original.
template <typename Hook>
decltype(auto) call_game(Hook&& hook) {
  try {
    return hook();
  } catch (const kj::Exception&) {
    throw GameException{std::current_exception()};
  }
}

/// The words of a packed message, from its segment table on. Only a large one allocates.
class UnpackedWords {
 public:
  /// Throws BadMessage. Bytes after the end of the message are ignored.
  explicit UnpackedWords(Bytes packet);
  UnpackedWords(const UnpackedWords&) = delete;
  UnpackedWords& operator=(const UnpackedWords&) = delete;

  [[nodiscard]] kj::ArrayPtr<const capnp::word> get() const {
    return {reinterpret_cast<const capnp::word*>(words_.data()), words_.size()};
  }

 private:
  std::span<detail::Word> words_;
  std::vector<detail::Word> large_;
  std::array<detail::Word, 1024> small_;
};

/// Calls `use` with the packet's root. Cap'n Proto validates lazily, in its getters, so the errors
/// that it throws inside `use` also become BadMessage.
template <typename Root, typename Use>
void unpack(Bytes packet, Use&& use) {
  const UnpackedWords words{packet};
  try {
    capnp::FlatArrayMessageReader message{words.get(),
                                          {.traversalLimitInWords = max_unpacked_words}};
    use(message.getRoot<Root>());
  } catch (const kj::Exception&) {
    throw BadMessage{malformed_message};
  }
}

}  // namespace tickwire
