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

  /// Call for each challenge. `handshake` is empty in protocol 1. Returns a reason to give up.
  std::optional<Ending> check(const std::optional<secure::HandshakeInfo>& handshake,
                              bool asks_for_password);

  /// Describes the server of the first challenge.
  [[nodiscard]] const std::optional<ServerSecurity>& security() const { return security_; }

 private:
  std::string expected_fingerprint_;
  bool requires_encryption_;
  bool has_password_;
  bool allow_unencrypted_password_;
  std::optional<ServerSecurity> security_;
};

}  // namespace tickwire
