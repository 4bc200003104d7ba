// Authentication: how a client's hello proves that it knows the password and holds its key, and how
// the server checks both. The password is never sent. docs/protocol.md gives the formulas.
#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "net/platform/platform.hpp"
#include "session.capnp.h"

namespace tickwire {

/// Copies a field of a hello or a challenge into an array. Throws BadMessage if the sizes differ.
template <typename Array>
Array to_fixed_array(capnp::Data::Reader field) {
  Array array;
  if (field.size() != array.size()) throw BadMessage{"a token or a proof of the wrong size"};
  std::memcpy(array.data(), field.begin(), array.size());
  return array;
}

/// A scalar or an element of the group ristretto255.
using GroupBytes = std::array<std::uint8_t, 32>;

/// Makes the proofs, on the client.
class HelloProver {
 public:
  HelloProver(std::string_view password, const std::optional<SecretKey>& key, Platform& platform);

  /// Adds the proofs to a hello whose game, nonce and token are already set. Throws BadMessage.
  void prove(wire::Challenge::Reader challenge, wire::Hello::Builder hello) const;

 private:
  std::string password_;
  std::optional<SecretKey> key_;
  Platform& platform_;
};

/// Checks the password proof, on the server.
class PasswordVerifier {
 public:
  /// Throws UsageError if the password is only whitespace.
  PasswordVerifier(std::string_view password, Platform& platform);

  /// The server's public value in the key exchange, which every challenge carries.
  [[nodiscard]] const GroupBytes& share() const { return share_; }
  /// Throws BadMessage.
  [[nodiscard]] bool verify(wire::Hello::Reader hello) const;

 private:
  GroupBytes secret_;
  GroupBytes share_;
};

/// The public key that the hello claims, or empty for a guest. Throws BadMessage.
std::optional<PublicKey> claimed_key(wire::Hello::Reader hello);
/// Whether the hello has a valid signature by `key`. Throws BadMessage.
bool signed_by(const PublicKey& key, wire::Hello::Reader hello);

}  // namespace tickwire
