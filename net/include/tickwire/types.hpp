// The basic value types and exceptions that the other headers use. Any thread may hold a copy.
#pragma once

#include <array>
#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace tickwire {

using Duration = std::chrono::nanoseconds;

/// A reading of a monotonic clock: the system's, or a simulated machine's.
using Time = std::chrono::time_point<std::chrono::steady_clock, Duration>;

/// The number of one fixed time step of the server. Tick numbers follow the clock, so a server that
/// stalls skips some.
using Tick = std::int64_t;

/// Identifies a player or another entity. An id is never 0, and is not reused until at least five
/// seconds after its entity was removed.
enum class EntityId : std::uint16_t {};

/// Identifies a client for its whole session, even if it reconnects (resumes) from a new address.
/// A server never reuses a ClientId.
enum class ClientId : std::uint64_t {};

/// An Ed25519 public key, which identifies a client across sessions and servers.
using PublicKey = std::array<std::uint8_t, 32>;

/// The private half of a PublicKey. It is never sent. Any 32 random bytes are a valid key.
struct SecretKey {
  std::array<std::uint8_t, 32> seed{};
};

/// A *seat* is one local player of a client. Seat 0 is the main player. Seat 1 is the optional
/// *partner*: a split-screen player who shares the connection.
inline constexpr int max_seats = 2;

/// The size limit of a Hello, Map, Request, Message or Detail, before Cap'n Proto's packing.
inline constexpr std::size_t max_message_bytes = 8000;

/// Takes the place of an entity's id, for the Detail that describes the world as a whole.
inline constexpr EntityId whole_world{0};

/// Who receives a Detail.
enum class Audience : std::uint8_t {
  /// Each client that sees the entity, including spectators and replays.
  viewers,
  /// Only the player's own client.
  owner,
  /// Like `viewers`, whose Detail it replaces, but no player is sent it.
  spectators,
};

/// Data that is too large for a message, such as a level or a picture.
struct Blob {
  /// Tells the client what the data is. At most 255 bytes.
  std::string name;
  std::vector<std::byte> bytes;
};
inline constexpr std::size_t max_blob_bytes = 64 << 20;

/// The placeholder for a record or message type that a game does not use.
struct Nothing {};

/// An entity's position on a plane, in the game's own units. The server uses it to decide which
/// entities and patches each client is sent.
struct Place {
  /// A *space* is a separate area, such as a room or a floor. Players see only their own space.
  std::uint8_t space = 0;
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend bool operator==(const Place&, const Place&) = default;
};

/// Identifies a *patch*: one square chunk of editable scenery. The square's lowest corner is at
/// (x, y) times the game's `patch_size`.
struct PatchKey {
  std::uint8_t space = 0;
  std::int16_t x = 0;
  std::int16_t y = 0;

  friend auto operator<=>(const PatchKey&, const PatchKey&) = default;
};

/// An interpolation factor. It is fixed-point, so that a game can avoid floats altogether.
struct Fraction {
  static constexpr std::int32_t whole = 4096;

  /// From 0 to `whole`, and beyond it when extrapolating.
  std::int32_t parts = 0;

  /// Linear interpolation (lerp).
  template <typename Number>
  [[nodiscard]] constexpr Number mix(Number from, Number to) const {
    if constexpr (std::is_floating_point_v<Number>) {
      return from + (to - from) * static_cast<Number>(parts) / whole;
    } else {
      return static_cast<Number>(from + (std::int64_t{to} - from) * parts / whole);
    }
  }
};

/// A *sighting* is an entity's id together with its state at one moment.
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

/// The user's input is invalid: an argument, or a file that they wrote.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// Data from a peer is malformed or out of range. The library disconnects that peer.
class BadMessage : public Error {
 public:
  using Error::Error;
};

/// Validates a float in a `read` function: clamps `value` to between -`limit` and `limit`, and
/// throws BadMessage for a NaN or an infinity. Unlike std::isfinite, it works under -ffast-math.
float clamp_finite(float value, float limit);
double clamp_finite(double value, double limit);

}  // namespace tickwire
