// How a hello proves a password and a key. docs/protocol.md gives the formulas.
#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "net/platform/platform.hpp"
#include "session.capnp.h"

namespace tickwire {

/// A field of a hello or a challenge as an array. Throws BadMessage if its size is another.
template <typename Array>
Array to_fixed_array(capnp::Data::Reader field) {
  Array array;
  if (field.size() != array.size()) throw BadMessage{"a token or a proof of the wrong size"};
  std::memcpy(array.data(), field.begin(), array.size());
  return array;
}

/// A scalar or an element of the group ristretto255.
using GroupBytes = std::array<std::uint8_t, 32>;

/// The client's side.
class HelloProver {
 public:
  HelloProver(std::string_view password, const std::optional<SecretKey>& key, Platform& platform);

  /// Adds the proofs to a hello that has its game, nonce and token. Throws BadMessage.
  void prove(wire::Challenge::Reader challenge, wire::Hello::Builder hello) const;

 private:
  std::string password_;
  std::optional<SecretKey> key_;
  Platform& platform_;
};

/// The server's side of a password.
class PasswordVerifier {
 public:
  /// Throws UsageError for a password of blanks alone.
  PasswordVerifier(std::string_view password, Platform& platform);

  /// For each challenge.
  [[nodiscard]] const GroupBytes& share() const { return share_; }
  /// Throws BadMessage.
  [[nodiscard]] bool verify(wire::Hello::Reader hello) const;

 private:
  GroupBytes secret_;
  GroupBytes share_;
};

/// Empty for a guest. These two throw BadMessage.
std::optional<PublicKey> claimed_key(wire::Hello::Reader hello);
bool signed_by(const PublicKey& key, wire::Hello::Reader hello);

}  // namespace tickwire
