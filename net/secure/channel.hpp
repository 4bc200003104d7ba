// Encrypts and authenticates the datagrams of one connection, once its handshake is complete.
#pragma once

#include "net/secure/datagram_types.hpp"
#include "net/secure/noise.hpp"
#include "net/secure/replay_window.hpp"

namespace tickwire::secure {

/// Names a connection in both directions, whatever its address. It has 24 bits, and the server
/// picks it.
using ConnectionId = std::uint32_t;

/// The type, the connection id and the counter.
inline constexpr std::size_t header_bytes = 8;
inline constexpr std::size_t overhead_bytes = header_bytes + noise::tag_bytes;

/// Empty if the datagram is too short to be an encrypted one.
std::optional<ConnectionId> connection_id_of(Bytes datagram);

class Channel {
 public:
  struct Opened {
    Bytes plaintext;
    /// No datagram that was sent later has arrived yet.
    bool newest = false;
    /// It is the newest, and the one before it has not arrived.
    bool after_gap = false;
  };

  /// Only tests set `first_counter`.
  Channel(const noise::Keys& keys, ConnectionId id, std::uint32_t first_counter = 0)
      : send_key_{keys.send}, receive_key_{keys.receive}, id_{id}, next_counter_{first_counter} {}

  /// Encrypts in place. `datagram` is room for the header, then the plaintext, then room for the
  /// tag. Returns false, and the datagram must not be sent, once the counters are used up.
  [[nodiscard]] bool seal(Type type, std::span<std::byte> datagram);

  /// Decrypts into `buffer`. Empty unless the datagram is authentic, new, and fits.
  std::optional<Opened> open(Bytes datagram, std::span<std::byte> buffer);

 private:
  /// After 2^32 datagrams the channel falls silent both ways, so the client resumes on a new one.
  [[nodiscard]] bool used_up() const { return next_counter_ > UINT32_MAX; }

  noise::CipherKey send_key_;
  noise::CipherKey receive_key_;
  ConnectionId id_;
  std::uint64_t next_counter_;
  ReplayWindow window_;
};

}  // namespace tickwire::secure
