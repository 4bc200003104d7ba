// The small values that every other header speaks in. Any thread may hold a copy.
#pragma once

#include <array>
#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <type_traits>

namespace tickwire {

using Duration = std::chrono::nanoseconds;

/// A reading of a monotonic clock: the system's, or a simulated machine's.
using Time = std::chrono::time_point<std::chrono::steady_clock, Duration>;

/// A step of the server's world. Ticks follow the clock, so a stalled server skips some.
using Tick = std::int64_t;

/// Names a player or another entity. It is never 0, and is used again no sooner than five seconds
/// after its owner has gone.
enum class EntityId : std::uint16_t {};

/// Names a client for its whole session, across resumes. A server never gives one out twice.
enum class ClientId : std::uint64_t {};

/// Names a client across sessions and servers. An Ed25519 key.
using PublicKey = std::array<std::uint8_t, 32>;

/// The other half, which never travels. Any 32 random bytes are one.
struct SecretKey {
  std::array<std::uint8_t, 32> seed{};
};

/// Players on one connection: the first, and a partner at the same keyboard.
inline constexpr int max_seats = 2;

/// The largest Hello, Map, Request or Message, before packing.
inline constexpr std::size_t max_message_bytes = 8000;

/// Stands for a record or message that a game does not have.
struct Nothing {};

/// Where an entity is, in the game's own units. Nothing is seen from another space.
struct Place {
  std::uint8_t space = 0;
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend bool operator==(const Place&, const Place&) = default;
};

/// Names the square of scenery that starts at (x, y) times the game's `patch_size`.
struct PatchKey {
  std::uint8_t space = 0;
  std::int16_t x = 0;
  std::int16_t y = 0;

  friend auto operator<=>(const PatchKey&, const PatchKey&) = default;
};

/// How far a blend has gone. An integer, so that a game without floats stays without them.
struct Fraction {
  static constexpr std::int32_t whole = 4096;

  /// From 0 to `whole`, and beyond it when extrapolating.
  std::int32_t parts = 0;

  template <typename Number>
  [[nodiscard]] constexpr Number mix(Number from, Number to) const {
    if constexpr (std::is_floating_point_v<Number>) {
      return from + (to - from) * static_cast<Number>(parts) / whole;
    } else {
      return static_cast<Number>(from + (std::int64_t{to} - from) * parts / whole);
    }
  }
};

/// An entity with its id.
template <typename Entity>
struct Sighting {
  EntityId id{};
  Entity entity{};
};

/// A failure at run time, such as a port in use. The text is meant for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Something that the user typed, or a file that they wrote, is wrong.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// What a peer sent is malformed or out of range. It costs that peer the connection.
class BadMessage : public Error {
 public:
  using Error::Error;
};

/// For a `read`: `value` held between -`limit` and `limit`. Throws BadMessage for a NaN or an
/// infinity, also in a game built with -ffast-math, where std::isfinite is always true.
float clamp_finite(float value, float limit);
double clamp_finite(double value, double limit);

}  // namespace tickwire
