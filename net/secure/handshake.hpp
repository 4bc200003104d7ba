// The handshake of protocol 2: Noise, after a stateless cookie has proved the client's address.
//
//     client                           server
//     initiation                  ->
//                                 <-   cookie
//     initiation, with the cookie ->
//                                 <-   response
#pragma once

#include <vector>

#include "net/secure/channel.hpp"

namespace tickwire::secure {

/// Larger than either reply, so a forged source address cannot amplify traffic.
inline constexpr std::size_t initiation_bytes = 128;

/// The same number for an initiation and for the replies to it. Empty if the datagram is too short.
std::optional<std::uint64_t> handshake_id_of(Bytes datagram);

/// What a completed handshake has established.
struct HandshakeInfo {
  noise::Hash hash{};
  noise::DhKey server_key{};
  /// The server will have another key after a restart.
  bool temporary_key = false;
};

struct Established {
  Channel channel;
  HandshakeInfo info;
};

/// The client's side of one handshake.
class Initiator {
 public:
  explicit Initiator(Platform& platform);

  /// The initiation, if it is time to send it. Otherwise empty.
  Bytes due(Time now);

  /// Returns false if the cookie is not for this handshake.
  bool read_cookie(Bytes datagram);
  /// Empty unless the datagram is an authentic response to this handshake.
  [[nodiscard]] std::optional<Established> read_response(Bytes datagram) const;

 private:
  [[nodiscard]] bool is_reply(Bytes datagram, std::size_t size) const;

  noise::KeyPair ephemeral_;
  std::array<std::byte, initiation_bytes> initiation_{};
  bool has_cookie_ = false;
  Time next_send_ = Time::min();
};

/// The server's side of all handshakes. It keeps no state for any of them.
class Responder {
 public:
  struct Accepted {
    Established connection;
    std::vector<std::byte> response;
  };

  /// With no key, it makes a temporary one.
  Responder(const std::optional<SecretKey>& key, Platform& platform);

  [[nodiscard]] const noise::DhKey& public_key() const { return static_key_.public_key; }

  /// The client's ephemeral key, or empty if the datagram is not an initiation. The methods below
  /// take only datagrams that pass this check.
  static std::optional<noise::DhKey> ephemeral_key_of(Bytes datagram);

  [[nodiscard]] bool has_valid_cookie(const Datagram& initiation) const;
  [[nodiscard]] std::vector<std::byte> cookie_reply(const Datagram& initiation) const;
  /// Costs three Diffie-Hellman operations. Empty if the client's key is invalid.
  [[nodiscard]] std::optional<Accepted> accept(Bytes initiation, ConnectionId id) const;

 private:
  using Cookie = std::array<std::byte, 16>;

  [[nodiscard]] Cookie make_cookie(const Datagram& initiation, int periods_ago) const;

  Platform& platform_;
  bool temporary_;
  noise::KeyPair static_key_;
  Secret<32> cookie_key_;
};

}  // namespace tickwire::secure
