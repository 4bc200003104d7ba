#include "net/auth/proofs.hpp"

#include <sodium.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstring>
#include <initializer_list>

#include "net/base/user_text.hpp"
#include "tickwire/credentials.hpp"

namespace tickwire {
namespace {

using namespace std::string_view_literals;
using Digest = Secret<crypto_hash_sha512_BYTES>;
using Signature = std::array<std::uint8_t, crypto_sign_BYTES>;

constexpr std::size_t nonce_random_bytes = 16;
constexpr std::string_view encryption_mark = "tickwire 2";

/// Copies a field of a hello or a challenge into an array. Throws BadMessage if the sizes differ.
template <typename Array>
Array to_fixed_array(capnp::Data::Reader field) {
  Array array;
  if (field.size() != array.size()) throw BadMessage{"a token or a proof of the wrong size"};
  std::memcpy(array.data(), field.begin(), array.size());
  return array;
}

template <typename Array>
capnp::Data::Reader to_field(const Array& bytes) {
  return {bytes.data(), bytes.size()};
}

// Hashing the purpose and each field's length keeps different inputs from giving the same bytes.
Digest digest(std::string_view purpose, std::initializer_list<Bytes> fields) {
  crypto_hash_sha512_state state;
  const auto add = [&](Bytes part) {
    std::array<std::uint8_t, 4> length{};
    for (std::size_t i = 0; i < length.size(); ++i) length[i] = part.size() >> (8 * i);
    crypto_hash_sha512_update(&state, length.data(), length.size());
    crypto_hash_sha512_update(&state, to_sodium(part.data()), part.size());
  };

  crypto_hash_sha512_init(&state);
  add(bytes_of(purpose));
  for (const Bytes part : fields) add(part);

  Digest result{};
  crypto_hash_sha512_final(&state, result.data());
  return result;
}

// The purposes differ, or a false protocol 1 server could send a handshake hash as its nonce.
Digest key_statement(wire::Hello::Reader hello, const ChannelBinding& binding) {
  return digest(
      binding ? "tickwire key 2" : "tickwire key",
      {bytes_of(hello.getGame()), binding ? bytes_of(*binding) : bytes_of(hello.getNonce()),
       bytes_of(hello.getToken()), bytes_of(hello.getPublicKey())});
}

struct SigningKey {
  explicit SigningKey(const std::array<std::uint8_t, 32>& seed) {
    init_sodium();
    crypto_sign_seed_keypair(public_part.data(), secret_part.data(), seed.data());
  }

  PublicKey public_part{};
  Secret<crypto_sign_SECRETKEYBYTES> secret_part{};
};

SecretBytes trim_password(std::string_view password) {
  password = trim_user_text(password);
  return {password.begin(), password.end()};
}

// Converts to NFKD. A password that is not UTF-8 has no other form, and stays as it is. The buffer
// is ours, because utf8proc_NFKD would leave a copy of the password in freed memory.
SecretBytes normalize_password(const SecretBytes& password) {
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT);
  std::vector<utf8proc_int32_t, WipingAllocator<utf8proc_int32_t>> buffer;
  const auto decompose = [&] {
    return utf8proc_decompose(to_sodium(bytes_of(password).data()), std::ssize(password),
                              buffer.data(), std::ssize(buffer), options);
  };
  const utf8proc_ssize_t code_points = decompose();
  if (code_points < 0) return password;

  buffer.resize(code_points + 1);
  const utf8proc_ssize_t bytes = utf8proc_reencode(buffer.data(), decompose(), options);
  const char* const text = reinterpret_cast<const char*>(buffer.data());
  return {text, text + bytes};
}

// The server is the initiator, since its share travels first.
Cpace start_cpace(Cpace::Role role, const SecretBytes& password, Bytes handshake_hash,
                  Platform& platform) {
  return {role,
          {.password = bytes_of(normalize_password(password)),
           .channel_id = bytes_of("tickwire 2"sv),
           .session_id = handshake_hash,
           .initiator_data = bytes_of("server"sv),
           .responder_data = bytes_of("client"sv)},
          random_scalar(platform)};
}

GroupBytes protocol_1_share(const GroupBytes& scalar, const SecretBytes& password) {
  return multiply(scalar,
                  bytes_of(element_from_hash(digest("tickwire generator", {bytes_of(password)}))));
}

Digest protocol_1_proof(const GroupBytes& shared_secret, Bytes server_share,
                        wire::Hello::Reader hello) {
  return digest("tickwire password",
                {bytes_of(shared_secret), server_share, bytes_of(hello.getPasswordShare()),
                 bytes_of(key_statement(hello, {}))});
}

}  // namespace

PublicKey public_key(const SecretKey& key) {
  return SigningKey{key.seed}.public_part;
}

std::vector<std::byte> make_nonce(Platform& platform) {
  std::vector<std::byte> nonce(nonce_random_bytes + encryption_mark.size());
  platform.fill_secret(std::span{nonce}.first(nonce_random_bytes));
  std::ranges::copy(bytes_of(encryption_mark), &nonce[nonce_random_bytes]);
  return nonce;
}

bool offers_encryption(wire::Challenge::Reader challenge) {
  const auto nonce = challenge.getNonce().asChars();
  return std::string_view{nonce.begin(), nonce.size()}.ends_with(encryption_mark);
}

TokenHash hash_token(wire::Hello::Reader hello) {
  const capnp::Data::Reader token = hello.getToken();
  TokenHash hash{};
  crypto_hash_sha256(hash.data(), token.begin(), token.size());
  return hash;
}

HelloProver::HelloProver(std::string_view password, const std::optional<SecretKey>& key,
                         Platform& platform)
    : password_{trim_password(password)}, platform_{platform} {
  init_sodium();
  if (key) std::ranges::copy(key->seed, key_seed_.emplace().begin());
}

void HelloProver::prove(wire::Challenge::Reader challenge, wire::Hello::Builder hello,
                        const ChannelBinding& binding) {
  if (key_seed_) {
    const SigningKey key{*key_seed_};
    hello.setPublicKey(to_field(key.public_part));
    const Digest statement = key_statement(hello, binding);
    crypto_sign_detached(hello.initSignature(crypto_sign_BYTES).begin(), nullptr, statement.data(),
                         statement.size(), key.secret_part.data());
  }
  if (password_.empty() || !challenge.hasPasswordShare()) return;

  const Bytes server_share = bytes_of(challenge.getPasswordShare());
  if (!binding) {
    const GroupBytes scalar = random_scalar(platform_);
    const GroupBytes shared_secret = multiply(scalar, server_share);
    hello.setPasswordShare(to_field(protocol_1_share(scalar, password_)));
    hello.setPasswordProof(to_field(protocol_1_proof(shared_secret, server_share, hello)));
  } else if (!hello.getResume()) {
    const Cpace cpace =
        start_cpace(Cpace::Role::responder, password_, bytes_of(*binding), platform_);
    const Cpace::Result result = cpace.finish(server_share);
    hello.setPasswordShare(to_field(cpace.share()));
    hello.setPasswordProof(to_field(result.own_tag));
    expected_proof_ = result.peer_tag;
  }
}

void HelloProver::confirm(wire::Welcome::Reader welcome) {
  if (expected_proof_ &&
      !equal_in_constant_time(bytes_of(*expected_proof_), bytes_of(welcome.getPasswordProof()))) {
    throw BadMessage{"no valid proof that it knows the password, so it may be a false server"};
  }
  expected_proof_.reset();
}

const GroupBytes& PasswordVerifier::share() const {
  const auto* const cpace = std::get_if<Cpace>(&exchange_);
  return cpace != nullptr ? cpace->share() : std::get<Protocol1>(exchange_).share;
}

bool PasswordVerifier::verify(wire::Hello::Reader hello) {
  const auto proof = to_fixed_array<Digest>(hello.getPasswordProof());
  const Bytes client_share = bytes_of(hello.getPasswordShare());

  if (const auto* const exchange = std::get_if<Protocol1>(&exchange_)) {
    const Digest expected = protocol_1_proof(multiply(exchange->scalar, client_share),
                                             bytes_of(exchange->share), hello);
    return equal_in_constant_time(bytes_of(proof), bytes_of(expected));
  }

  const Cpace::Result result = std::get<Cpace>(exchange_).finish(client_share);
  if (!equal_in_constant_time(bytes_of(proof), bytes_of(result.peer_tag))) return false;
  server_proof_ = result.own_tag;
  return true;
}

ServerPassword::ServerPassword(std::string_view password, Platform& platform)
    : password_{trim_password(password)} {
  if (password_.empty()) throw UsageError{"the password contains only whitespace"};

  init_sodium();
  protocol_1_.scalar = random_scalar(platform);
  protocol_1_.share = protocol_1_share(protocol_1_.scalar, password_);
}

PasswordVerifier ServerPassword::new_verifier(const ChannelBinding& binding,
                                              Platform& platform) const {
  if (!binding) return PasswordVerifier{protocol_1_};
  return PasswordVerifier{
      start_cpace(Cpace::Role::initiator, password_, bytes_of(*binding), platform)};
}

std::optional<PublicKey> claimed_key(wire::Hello::Reader hello) {
  if (!hello.hasPublicKey()) return std::nullopt;
  return to_fixed_array<PublicKey>(hello.getPublicKey());
}

bool signed_by(const PublicKey& key, wire::Hello::Reader hello, const ChannelBinding& binding) {
  init_sodium();
  const Digest statement = key_statement(hello, binding);
  return crypto_sign_verify_detached(to_fixed_array<Signature>(hello.getSignature()).data(),
                                     statement.data(), statement.size(), key.data()) == 0;
}

}  // namespace tickwire
