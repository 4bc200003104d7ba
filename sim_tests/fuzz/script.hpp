// The input format of the session targets: a list of steps that stays valid under any mutation.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "net/testing/raw_peer.hpp"

namespace fuzz {

struct FuzzStep {
  enum class Kind : std::uint8_t {
    /// Sends an unpacked Cap'n Proto message, after packing it. A mutated byte thus changes one
    /// field.
    reliable_words,
    unreliable_words,
    /// Sends the bytes as a packet, unchanged.
    reliable_bytes,
    unreliable_bytes,
    /// Sends the bytes as a raw UDP datagram, bypassing the fake peer's ENet.
    datagram,
    /// One tick passes.
    tick,
    /// One second passes for each byte.
    pause,
    /// The real client's user types the bytes as chat. With no bytes, a partner joins or leaves.
    user,
    /// The fake peer drops the connection without sending a disconnect.
    drop,
  };

  Kind kind = Kind::tick;
  std::string bytes;
};

struct FuzzScript {
  /// Selects the game mode and other options; see the namespace `setup`.
  std::uint8_t setup = 0;
  std::vector<FuzzStep> steps;
};

/// Never fails: any bytes are a valid script.
FuzzScript read_script(std::string_view input);
std::string write_script(const FuzzScript& script);

tickwire::testing::Packet packed(std::string_view words);
std::string unpacked(tickwire::Bytes packet);

}  // namespace fuzz
