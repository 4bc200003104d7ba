// One number for all that a game's `read` and `write` do to many values, for golden tests.
#pragma once

#include <capnp/serialize.h>

#include <cstdint>
#include <span>
#include <string_view>

#include "net/base/random.hpp"
#include "tickwire/detail/records.hpp"

namespace tickwire::testing {

class WireDigest {
 public:
  /// Adds the bytes that `value` writes, and then what `read` makes of them.
  template <typename T>
  void add(const T& value) {
    capnp::MallocMessageBuilder message;
    value.write(message.initRoot<typename T::Schema>());
    add_message(message);
    add_result_of_reading<T>(message);
  }

  /// Adds what `read` makes of a record whose bytes are random, and often zero or small.
  template <typename T>
  void add_random_record() {
    capnp::MallocMessageBuilder message;
    capnp::AnyStruct::Builder root{message.initRoot<typename T::Schema>()};
    for (kj::byte& byte : root.getDataSection()) {
      const int limit = random.one_in(2) ? 3 : 256;
      byte = random.one_in(2) ? 0 : random.below(limit);
    }
    add_result_of_reading<T>(message);
  }

  Random random{1};
  std::uint64_t hash = 0;
  int accepted = 0;
  int refused = 0;

 private:
  template <typename T>
  void add_result_of_reading(capnp::MessageBuilder& message) {
    try {
      const T value = T::read(message.getRoot<typename T::Schema>().asReader());
      capnp::MallocMessageBuilder again;
      value.write(again.initRoot<typename T::Schema>());
      add_message(again);
      ++accepted;
    } catch (const BadMessage& refusal) {
      add_text(refusal.what());
      ++refused;
    }
  }

  void add_message(capnp::MessageBuilder& message) {
    const kj::Array<capnp::word> words = capnp::messageToFlatArray(message);
    add_text({words.asChars().begin(), words.asChars().size()});
  }

  void add_text(std::string_view text) {
    for (const char byte : text) hash = mix_bits(hash + 1 + static_cast<unsigned char>(byte));
  }
};

}  // namespace tickwire::testing
