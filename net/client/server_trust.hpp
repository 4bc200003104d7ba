// Decides whether a client may send its hello, and with it its secrets, to the server that
// answered.
#pragma once

#include <optional>
#include <string>

#include "net/secure/handshake.hpp"
#include "tickwire/client_types.hpp"

namespace tickwire {

class ServerTrust {
 public:
  /// Throws UsageError for a malformed fingerprint, or for options that contradict each other.
  ServerTrust(const ClientOptions& options, bool has_password);

  [[nodiscard]] bool requires_encryption() const { return requires_encryption_; }

  /// Call as soon as a handshake is complete. Returns a reason to give up.
  std::optional<Ending> check_key(const secure::HandshakeInfo& handshake);
  /// The same, before each hello. `handshake` is empty in protocol 1.
  std::optional<Ending> check_challenge(const std::optional<secure::HandshakeInfo>& handshake,
                                        bool asks_for_password);

  /// Describes the server that got the first hello, or that was refused.
  [[nodiscard]] const std::optional<ServerSecurity>& security() const { return security_; }

 private:
  std::string expected_fingerprint_;
  bool requires_encryption_;
  bool has_password_;
  bool allow_unencrypted_password_;
  std::optional<ServerSecurity> security_;
};

}  // namespace tickwire
