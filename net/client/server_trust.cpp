#include "net/client/server_trust.hpp"

#include "net/client/endings.hpp"
#include "net/secure/fingerprint.hpp"
#include "tickwire/credentials.hpp"

namespace tickwire {
namespace {

ServerSecurity describe_server(const secure::HandshakeInfo& handshake) {
  return {.encrypted = true,
          .fingerprint = secure::fingerprint(handshake.server_key),
          .temporary_key = handshake.temporary_key};
}

}  // namespace

ServerTrust::ServerTrust(const ClientOptions& options, bool has_password)
    : expected_fingerprint_{options.server_key.empty() ? ""
                                                       : parse_fingerprint(options.server_key)},
      requires_encryption_{options.encryption == Encryption::required ||
                           !options.server_key.empty() || options.without_player ||
                           options.spectate},
      has_password_{has_password},
      allow_unencrypted_password_{options.allow_unencrypted_password} {
  if (requires_encryption_ && options.encryption == Encryption::off) {
    throw UsageError{"a server key, or a client without a player, needs encryption"};
  }
}

std::optional<Ending> ServerTrust::check_key(const secure::HandshakeInfo& handshake) {
  const ServerSecurity server = describe_server(handshake);
  // The first server has the session's token, so no other server may be sent it.
  if (security_ && security_->fingerprint != server.fingerprint) return ending_server_replaced();
  if (expected_fingerprint_.empty() || server.fingerprint == expected_fingerprint_) {
    return std::nullopt;
  }
  security_ = server;
  return ending_wrong_server_key(expected_fingerprint_, server.fingerprint);
}

std::optional<Ending> ServerTrust::check_challenge(
    const std::optional<secure::HandshakeInfo>& handshake, bool asks_for_password) {
  if (!security_) {
    security_ = handshake ? describe_server(*handshake) : ServerSecurity{};
    security_->password_unused = has_password_ && !asks_for_password;
  }

  if (handshake) return std::nullopt;
  if (requires_encryption_) return ending_not_encrypted();
  if (has_password_ && asks_for_password && !allow_unencrypted_password_) {
    return ending_unencrypted_password();
  }
  return std::nullopt;
}

}  // namespace tickwire
