// Noise_NX_25519_ChaChaPoly_SHA256, as revision 34 of the Noise specification defines it:
//
//     -> e
//     <- e, ee, s, es
#pragma once

#include <optional>
#include <vector>

#include "net/auth/secrets.hpp"

namespace tickwire::noise {

inline constexpr std::size_t key_bytes = 32;
inline constexpr std::size_t tag_bytes = 16;

using DhKey = std::array<std::uint8_t, key_bytes>;
using CipherKey = Secret<32>;
using Hash = std::array<std::uint8_t, 32>;

struct KeyPair {
  /// Any 32 random bytes are a valid secret.
  explicit KeyPair(const Secret<key_bytes>& own_secret);

  Secret<key_bytes> secret;
  DhKey public_key{};
};

/// The result of a handshake, from one party's point of view.
struct Keys {
  CipherKey send{};
  CipherKey receive{};
  Hash handshake_hash{};
};

using Nonce = std::array<std::uint8_t, 12>;
Nonce encode_nonce(std::uint64_t number);

/// Writes `plaintext.size() + tag_bytes` bytes to `out`, which may start where the plaintext does.
void encrypt(const CipherKey& key, std::uint64_t nonce, Bytes associated_data, Bytes plaintext,
             std::byte* out);
/// Writes `ciphertext.size() - tag_bytes` bytes to `out`. Returns false if it is not authentic.
[[nodiscard]] bool decrypt(const CipherKey& key, std::uint64_t nonce, Bytes associated_data,
                           Bytes ciphertext, std::byte* out);

// The first message is the initiator's ephemeral public key, followed by its payload in the clear.

struct Response {
  std::vector<std::byte> message;
  Keys keys;
};

/// The responder's side. Empty if the first message is invalid.
std::optional<Response> respond(Bytes prologue, Bytes first_message, const KeyPair& static_key,
                                const KeyPair& ephemeral, Bytes payload);

struct Completion {
  DhKey responder_key{};
  std::vector<std::byte> payload;
  Keys keys;
};

/// The initiator's side. Empty if the response is not authentic.
std::optional<Completion> complete(Bytes prologue, const KeyPair& ephemeral, Bytes first_payload,
                                   Bytes response);

}  // namespace tickwire::noise
