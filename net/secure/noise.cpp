#include "net/secure/noise.hpp"

#include <sodium.h>

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <utility>

namespace tickwire::noise {
namespace {

constexpr std::string_view protocol_name = "Noise_NX_25519_ChaChaPoly_SHA256";
static_assert(protocol_name.size() == sizeof(Hash), "a longer name would have to be hashed");

Secret<32> hmac_sha256(const Secret<32>& key, std::initializer_list<Bytes> parts) {
  Secret<32> mac{};
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, key.data(), key.size());
  for (const Bytes part : parts) {
    crypto_auth_hmacsha256_update(&state, to_sodium(part.data()), part.size());
  }
  crypto_auth_hmacsha256_final(&state, mac.data());
  return mac;
}

// libsodium has HKDF only from version 1.0.19.
std::pair<Secret<32>, Secret<32>> hkdf(const Secret<32>& chaining_key, Bytes material) {
  const Secret<32> key = hmac_sha256(chaining_key, {material});
  const Secret<32> first = hmac_sha256(key, {std::array{std::byte{1}}});
  return {first, hmac_sha256(key, {bytes_of(first), std::array{std::byte{2}}})};
}

/// The specification's SymmetricState. In this pattern each key encrypts once, so the nonce is 0.
class SymmetricState {
 public:
  /// Starts at the point where both parties know both ephemeral keys.
  SymmetricState(Bytes prologue, Bytes initiator_key, Bytes first_payload, Bytes responder_key) {
    std::ranges::copy(protocol_name, hash_.begin());
    std::ranges::copy(hash_, chaining_key_.begin());
    for (const Bytes data : {prologue, initiator_key, first_payload, responder_key}) mix_hash(data);
  }

  /// Returns false for a public key of low order, which would give a known result.
  [[nodiscard]] bool mix_dh(const KeyPair& own, Bytes other) {
    Secret<key_bytes> shared{};
    if (crypto_scalarmult(shared.data(), own.secret.data(), to_sodium(other.data())) != 0) {
      return false;
    }
    std::tie(chaining_key_, key_) = hkdf(chaining_key_, bytes_of(shared));
    return true;
  }

  void encrypt_and_hash(Bytes plaintext, std::vector<std::byte>& message) {
    const std::size_t start = message.size();
    message.resize(start + plaintext.size() + tag_bytes);
    encrypt(key_, 0, bytes_of(hash_), plaintext, &message[start]);
    mix_hash(Bytes{message}.subspan(start));
  }

  [[nodiscard]] bool decrypt_and_hash(Bytes ciphertext, std::byte* out) {
    if (!decrypt(key_, 0, bytes_of(hash_), ciphertext, out)) return false;
    mix_hash(ciphertext);
    return true;
  }

  /// The initiator's keys.
  [[nodiscard]] Keys split() const {
    const auto [first, second] = hkdf(chaining_key_, {});
    return {.send = first, .receive = second, .handshake_hash = hash_};
  }

 private:
  void mix_hash(Bytes data) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, hash_.data(), hash_.size());
    crypto_hash_sha256_update(&state, to_sodium(data.data()), data.size());
    crypto_hash_sha256_final(&state, hash_.data());
  }

  Hash hash_{};
  Secret<32> chaining_key_{};
  CipherKey key_{};
};

}  // namespace

KeyPair::KeyPair(const Secret<key_bytes>& own_secret) : secret{own_secret} {
  init_sodium();
  crypto_scalarmult_base(public_key.data(), secret.data());
}

Nonce encode_nonce(std::uint64_t number) {
  Nonce nonce{};
  for (std::size_t i = 0; i < sizeof number; ++i) nonce[4 + i] = number >> (8 * i);
  return nonce;
}

void encrypt(const CipherKey& key, std::uint64_t nonce, Bytes associated_data, Bytes plaintext,
             std::byte* out) {
  crypto_aead_chacha20poly1305_ietf_encrypt(to_sodium(out), nullptr, to_sodium(plaintext.data()),
                                            plaintext.size(), to_sodium(associated_data.data()),
                                            associated_data.size(), nullptr,
                                            encode_nonce(nonce).data(), key.data());
}

bool decrypt(const CipherKey& key, std::uint64_t nonce, Bytes associated_data, Bytes ciphertext,
             std::byte* out) {
  return crypto_aead_chacha20poly1305_ietf_decrypt(
             to_sodium(out), nullptr, nullptr, to_sodium(ciphertext.data()), ciphertext.size(),
             to_sodium(associated_data.data()), associated_data.size(), encode_nonce(nonce).data(),
             key.data()) == 0;
}

std::optional<Response> respond(Bytes prologue, Bytes first_message, const KeyPair& static_key,
                                const KeyPair& ephemeral, Bytes payload) {
  if (first_message.size() < key_bytes) return std::nullopt;
  const Bytes initiator_key = first_message.first(key_bytes);
  const Bytes own_key = bytes_of(ephemeral.public_key);
  SymmetricState state{prologue, initiator_key, first_message.subspan(key_bytes), own_key};

  Response response{.message = {own_key.begin(), own_key.end()}};
  if (!state.mix_dh(ephemeral, initiator_key)) return std::nullopt;
  state.encrypt_and_hash(bytes_of(static_key.public_key), response.message);
  if (!state.mix_dh(static_key, initiator_key)) return std::nullopt;
  state.encrypt_and_hash(payload, response.message);

  response.keys = state.split();
  std::swap(response.keys.send, response.keys.receive);
  return response;
}

std::optional<Completion> complete(Bytes prologue, const KeyPair& ephemeral, Bytes first_payload,
                                   Bytes response) {
  constexpr std::size_t payload_offset = 2 * key_bytes + tag_bytes;
  if (response.size() < payload_offset + tag_bytes) return std::nullopt;
  const Bytes responder_ephemeral = response.first(key_bytes);
  SymmetricState state{prologue, bytes_of(ephemeral.public_key), first_payload,
                       responder_ephemeral};

  Completion completion;
  completion.payload.resize(response.size() - payload_offset - tag_bytes);
  const auto responder_key = std::as_writable_bytes(std::span{completion.responder_key});
  const bool authentic =
      state.mix_dh(ephemeral, responder_ephemeral) &&
      state.decrypt_and_hash(response.subspan(key_bytes, key_bytes + tag_bytes),
                             responder_key.data()) &&
      state.mix_dh(ephemeral, responder_key) &&
      state.decrypt_and_hash(response.subspan(payload_offset), completion.payload.data());
  if (!authentic) return std::nullopt;

  completion.keys = state.split();
  return completion;
}

}  // namespace tickwire::noise
