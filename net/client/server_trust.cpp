#include "net/client/server_trust.hpp"

#include "net/client/endings.hpp"
#include "net/secure/fingerprint.hpp"
#include "tickwire/credentials.hpp"

namespace tickwire {

ServerTrust::ServerTrust(const ClientOptions& options, bool has_password)
    : expected_fingerprint_{options.server_key.empty() ? ""
                                                       : parse_fingerprint(options.server_key)},
      requires_encryption_{options.encryption == Encryption::required ||
                           !options.server_key.empty() || options.without_player},
      has_password_{has_password},
      allow_unencrypted_password_{options.allow_unencrypted_password} {
  if (requires_encryption_ && options.encryption == Encryption::off) {
    throw UsageError{"a server key, or a client without a player, needs encryption"};
  }
}

std::optional<Ending> ServerTrust::check(const std::optional<secure::HandshakeInfo>& handshake,
                                         bool asks_for_password) {
  const std::string fingerprint = handshake ? secure::fingerprint(handshake->server_key) : "";
  // The first server has the session's token, so no other server may be sent it.
  if (security_ && security_->fingerprint != fingerprint) return ending_server_replaced();
  if (!security_) {
    security_ = {.encrypted = handshake.has_value(),
                 .fingerprint = fingerprint,
                 .temporary_key = handshake && handshake->temporary_key,
                 .password_unused = has_password_ && !asks_for_password};
  }

  if (!handshake) {
    if (requires_encryption_) return ending_not_encrypted();
    if (has_password_ && asks_for_password && !allow_unencrypted_password_) {
      return ending_unencrypted_password();
    }
  } else if (!expected_fingerprint_.empty() && fingerprint != expected_fingerprint_) {
    return ending_wrong_server_key(expected_fingerprint_, fingerprint);
  }
  return std::nullopt;
}

}  // namespace tickwire
