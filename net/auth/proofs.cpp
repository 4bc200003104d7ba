#include "net/auth/proofs.hpp"

#include <sodium.h>

#include <initializer_list>

#include "net/base/user_text.hpp"
#include "tickwire/credentials.hpp"

namespace tickwire {
namespace {

using Field = kj::ArrayPtr<const kj::byte>;
using Digest = std::array<std::uint8_t, crypto_hash_sha512_BYTES>;
using Signature = std::array<std::uint8_t, crypto_sign_BYTES>;

void init_sodium() {
  static const bool initialised = sodium_init() >= 0;
  if (!initialised) throw Error{"libsodium cannot start"};
}

template <typename Range>
Field field(const Range& bytes) {
  return {reinterpret_cast<const kj::byte*>(bytes.data()), bytes.size()};
}

// Hashing the purpose and each field's length keeps different inputs from giving the same bytes.
Digest digest(std::string_view purpose, std::initializer_list<Field> fields) {
  crypto_hash_sha512_state state;
  const auto add = [&](Field part) {
    std::array<std::uint8_t, 4> length{};
    for (std::size_t i = 0; i < length.size(); ++i) length[i] = part.size() >> (8 * i);
    crypto_hash_sha512_update(&state, length.data(), length.size());
    crypto_hash_sha512_update(&state, part.begin(), part.size());
  };

  crypto_hash_sha512_init(&state);
  add(field(purpose));
  for (const Field part : fields) add(part);

  Digest result;
  crypto_hash_sha512_final(&state, result.data());
  return result;
}

GroupBytes random_scalar(Platform& platform) {
  std::array<std::uint8_t, crypto_core_ristretto255_NONREDUCEDSCALARBYTES> wide;
  platform.fill_secret(std::as_writable_bytes(std::span{wide}));
  GroupBytes scalar;
  crypto_core_ristretto255_scalar_reduce(scalar.data(), wide.data());
  return scalar;
}

// libsodium rejects an invalid group element. It also rejects the identity element, with which any
// password would verify.
GroupBytes multiply(const GroupBytes& scalar, const GroupBytes& element) {
  GroupBytes product;
  if (crypto_scalarmult_ristretto255(product.data(), scalar.data(), element.data()) != 0) {
    throw BadMessage{"an impossible password share"};
  }
  return product;
}

GroupBytes generator(std::string_view password) {
  GroupBytes element;
  crypto_core_ristretto255_from_hash(element.data(),
                                     digest("tickwire generator", {field(password)}).data());
  return element;
}

Digest key_statement(wire::Hello::Reader hello) {
  return digest("tickwire key", {hello.getGame().asBytes(), hello.getNonce(), hello.getToken(),
                                 hello.getPublicKey()});
}

Digest password_proof(const GroupBytes& shared_secret, const GroupBytes& server_share,
                      wire::Hello::Reader hello) {
  return digest("tickwire password", {field(shared_secret), field(server_share),
                                      hello.getPasswordShare(), field(key_statement(hello))});
}

struct KeyPair {
  explicit KeyPair(const SecretKey& key) {
    init_sodium();
    crypto_sign_seed_keypair(public_part.data(), secret_part.data(), key.seed.data());
  }

  PublicKey public_part;
  std::array<std::uint8_t, crypto_sign_SECRETKEYBYTES> secret_part;
};

}  // namespace

PublicKey public_key(const SecretKey& key) {
  return KeyPair{key}.public_part;
}

HelloProver::HelloProver(std::string_view password, const std::optional<SecretKey>& key,
                         Platform& platform)
    : password_{trim_user_text(password)}, key_{key}, platform_{platform} {
  init_sodium();
}

void HelloProver::prove(wire::Challenge::Reader challenge, wire::Hello::Builder hello) const {
  if (key_) {
    const KeyPair pair{*key_};
    hello.setPublicKey(field(pair.public_part));
    const Digest statement = key_statement(hello);
    crypto_sign_detached(hello.initSignature(crypto_sign_BYTES).begin(), nullptr, statement.data(),
                         statement.size(), pair.secret_part.data());
  }
  if (password_.empty() || !challenge.hasPasswordShare()) return;

  const auto server_share = to_fixed_array<GroupBytes>(challenge.getPasswordShare());
  const GroupBytes secret = random_scalar(platform_);
  hello.setPasswordShare(field(multiply(secret, generator(password_))));
  hello.setPasswordProof(
      field(password_proof(multiply(secret, server_share), server_share, hello)));
}

PasswordVerifier::PasswordVerifier(std::string_view password, Platform& platform) {
  password = trim_user_text(password);
  if (password.empty()) throw UsageError{"the password contains only whitespace"};

  init_sodium();
  secret_ = random_scalar(platform);
  share_ = multiply(secret_, generator(password));
}

bool PasswordVerifier::verify(wire::Hello::Reader hello) const {
  const auto received_proof = to_fixed_array<Digest>(hello.getPasswordProof());
  const GroupBytes shared_secret =
      multiply(secret_, to_fixed_array<GroupBytes>(hello.getPasswordShare()));
  return crypto_verify_64(received_proof.data(),
                          password_proof(shared_secret, share_, hello).data()) == 0;
}

std::optional<PublicKey> claimed_key(wire::Hello::Reader hello) {
  if (!hello.hasPublicKey()) return std::nullopt;
  return to_fixed_array<PublicKey>(hello.getPublicKey());
}

bool signed_by(const PublicKey& key, wire::Hello::Reader hello) {
  init_sodium();
  const Digest statement = key_statement(hello);
  return crypto_sign_verify_detached(to_fixed_array<Signature>(hello.getSignature()).data(),
                                     statement.data(), statement.size(), key.data()) == 0;
}

}  // namespace tickwire
