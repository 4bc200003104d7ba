// Authentication: how a client's hello proves that it knows the password and holds its key, and how
// the server checks both. The password is never sent. docs/protocol.md gives the formulas.
#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <string_view>
#include <variant>

#include "net/auth/cpace.hpp"
#include "session.capnp.h"

namespace tickwire {

/// The handshake hash of an encrypted connection. Every proof on the connection covers it, so no
/// proof can be relayed to another connection. Empty on protocol 1.
using ChannelBinding = std::optional<std::array<std::uint8_t, 32>>;

/// A nonce for protocol 1, which ends with a mark that says that the server has protocol 2. Both
/// proofs cover the nonce, so someone who removes the mark gets proofs that the server refuses.
std::vector<std::byte> make_nonce(Platform& platform);
bool offers_encryption(wire::Challenge::Reader challenge);

/// What the server keeps of a session's secret token.
using TokenHash = std::array<std::uint8_t, 32>;
TokenHash hash_token(wire::Hello::Reader hello);

/// Makes the proofs, on the client.
class HelloProver {
 public:
  HelloProver(std::string_view password, const std::optional<SecretKey>& key, Platform& platform);

  [[nodiscard]] bool has_password() const { return !password_.empty(); }

  /// Adds the proofs to a hello whose other fields are already set. Throws BadMessage.
  void prove(wire::Challenge::Reader challenge, wire::Hello::Builder hello,
             const ChannelBinding& binding = {});

  /// Whether a CPace proof has been made that no welcome has answered yet.
  [[nodiscard]] bool awaits_confirmation() const { return expected_proof_.has_value(); }
  /// Throws BadMessage if the welcome should prove that the server knows the password, and does
  /// not.
  void confirm(wire::Welcome::Reader welcome);

 private:
  SecretBytes password_;
  std::optional<Secret<32>> key_seed_;
  Platform& platform_;
  std::optional<Cpace::Tag> expected_proof_;
};

/// Checks the password proof of one connection, on the server.
class PasswordVerifier {
 public:
  /// The server's public value in the key exchange, which the challenge carries.
  [[nodiscard]] const GroupBytes& share() const;

  /// Throws BadMessage.
  [[nodiscard]] bool verify(wire::Hello::Reader hello);
  /// The server's own proof, for the welcome. Set once a CPace proof has been verified.
  [[nodiscard]] const std::optional<Cpace::Tag>& server_proof() const { return server_proof_; }

 private:
  friend class ServerPassword;

  struct Protocol1 {
    GroupBytes scalar;
    GroupBytes share;
  };

  explicit PasswordVerifier(std::variant<Protocol1, Cpace> exchange)
      : exchange_{std::move(exchange)} {}

  std::variant<Protocol1, Cpace> exchange_;
  std::optional<Cpace::Tag> server_proof_;
};

class ServerPassword {
 public:
  /// Throws UsageError if the password is only whitespace.
  ServerPassword(std::string_view password, Platform& platform);

  [[nodiscard]] PasswordVerifier new_verifier(const ChannelBinding& binding,
                                              Platform& platform) const;

 private:
  SecretBytes password_;
  /// Protocol 1 uses one share for all connections, since their addresses are not yet proved.
  PasswordVerifier::Protocol1 protocol_1_;
};

/// The public key that the hello claims, or empty for a guest. Throws BadMessage.
std::optional<PublicKey> claimed_key(wire::Hello::Reader hello);
/// Whether the hello has a valid signature by `key`. Throws BadMessage.
bool signed_by(const PublicKey& key, wire::Hello::Reader hello, const ChannelBinding& binding = {});

}  // namespace tickwire
