// What a false peer does, in a form that still means something after a mutation.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "net/testing/raw_peer.hpp"

namespace fuzz {

struct FuzzStep {
  enum class Kind : std::uint8_t {
    /// A message's words, which are packed on the way. A changed byte is then a changed field.
    reliable_words,
    unreliable_words,
    /// A packet, as it is.
    reliable_bytes,
    unreliable_bytes,
    /// Past our end of ENet.
    datagram,
    /// One tick passes.
    tick,
    /// As many seconds pass as there are bytes.
    pause,
    /// The real end's user types the bytes. With none, a partner joins or leaves.
    user,
    /// Forgets the connection without a word.
    drop,
  };

  Kind kind = Kind::tick;
  std::string bytes;
};

struct FuzzScript {
  /// Bits that pick the game's mode and the like.
  std::uint8_t setup = 0;
  std::vector<FuzzStep> steps;
};

/// Any bytes are a script.
FuzzScript read_script(std::string_view input);
std::string write_script(const FuzzScript& script);

tickwire::testing::Packet packed(std::string_view words);
std::string unpacked(tickwire::Bytes packet);

}  // namespace fuzz
