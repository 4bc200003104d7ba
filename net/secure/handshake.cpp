#include "net/secure/handshake.hpp"

#include <sodium.h>

#include <algorithm>
#include <cstring>
#include <string_view>

namespace tickwire::secure {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view prologue = "tickwire 2";
constexpr Duration initiation_interval = 250ms;
// A cookie is valid in the period in which it was made, and in the next.
constexpr Duration cookie_period = 10s;

// An initiation is the type, the ephemeral key, the cookie or zeros, and padding.
constexpr std::size_t cookie_offset = 1 + noise::key_bytes;
constexpr std::size_t cookie_bytes = 16;

// A reply is the type, the start of the client's ephemeral key, and a body. Only someone who has
// seen the initiation can forge one.
constexpr std::size_t echo_bytes = 8;
constexpr std::size_t body_offset = 1 + echo_bytes;

// The response's payload is the connection id, then flags.
constexpr std::size_t id_bytes = 3;
constexpr std::size_t payload_bytes = id_bytes + 1;
constexpr std::byte temporary_key_flag{1};
constexpr std::size_t response_bytes =
    body_offset + 2 * (noise::key_bytes + noise::tag_bytes) + payload_bytes;
static_assert(response_bytes <= initiation_bytes);

std::vector<std::byte> make_reply(Type type, Bytes initiation, Bytes body) {
  std::vector<std::byte> reply(body_offset + body.size());
  reply[0] = static_cast<std::byte>(type);
  std::ranges::copy(initiation.subspan(1, echo_bytes), &reply[1]);
  std::ranges::copy(body, &reply[body_offset]);
  return reply;
}

// A key file holds the seed of a signing key. Deriving a separate key from it keeps the two uses
// apart, even if someone gives a server their player's key file.
Secret<noise::key_bytes> derive_static_secret(const SecretKey& key) {
  init_sodium();
  Secret<noise::key_bytes> secret{};
  crypto_kdf_derive_from_key(secret.data(), secret.size(), 1, "tickwire", key.seed.data());
  return secret;
}

}  // namespace

std::optional<std::uint64_t> handshake_id_of(Bytes datagram) {
  if (datagram.size() < body_offset) return std::nullopt;
  std::uint64_t id = 0;
  static_assert(sizeof id == echo_bytes);
  std::memcpy(&id, &datagram[1], sizeof id);
  return id;
}

Initiator::Initiator(Platform& platform) : ephemeral_{random_secret<noise::key_bytes>(platform)} {
  initiation_[0] = static_cast<std::byte>(Type::initiation);
  std::ranges::copy(bytes_of(ephemeral_.public_key), &initiation_[1]);
}

Bytes Initiator::due(Time now) {
  if (now < next_send_) return {};
  next_send_ = now + initiation_interval;
  return initiation_;
}

bool Initiator::is_reply(Bytes datagram, std::size_t size) const {
  return datagram.size() == size && std::ranges::equal(datagram.subspan(1, echo_bytes),
                                                       Bytes{initiation_}.subspan(1, echo_bytes));
}

bool Initiator::read_cookie(Bytes datagram) {
  if (!is_reply(datagram, body_offset + cookie_bytes)) return false;
  std::ranges::copy(datagram.subspan(body_offset), &initiation_[cookie_offset]);
  // A busy server answers with further cookies, which must not speed up the resends.
  if (!has_cookie_) next_send_ = Time::min();
  has_cookie_ = true;
  return true;
}

std::optional<Established> Initiator::read_response(Bytes datagram) const {
  if (!is_reply(datagram, response_bytes)) return std::nullopt;
  const std::optional<noise::Completion> completion =
      noise::complete(bytes_of(prologue), ephemeral_, {}, datagram.subspan(body_offset));
  if (!completion) return std::nullopt;

  const Bytes payload = completion->payload;
  return Established{
      .channel = {completion->keys, read_little_endian(payload.first(id_bytes))},
      .info = {.hash = completion->keys.handshake_hash,
               .server_key = completion->responder_key,
               .temporary_key = (payload[id_bytes] & temporary_key_flag) != std::byte{}}};
}

Responder::Responder(const std::optional<SecretKey>& key, Platform& platform)
    : platform_{platform},
      temporary_{!key},
      static_key_{key ? derive_static_secret(*key) : random_secret<noise::key_bytes>(platform)},
      cookie_key_{random_secret<32>(platform)} {}

std::optional<noise::DhKey> Responder::ephemeral_key_of(Bytes datagram) {
  if (datagram.size() < initiation_bytes) return std::nullopt;
  noise::DhKey key{};
  std::copy_n(to_sodium(&datagram[1]), key.size(), key.begin());
  return key;
}

Responder::Cookie Responder::make_cookie(const Datagram& initiation, int periods_ago) const {
  const Address& from = initiation.route.remote;
  const std::array<std::int64_t, 3> numbers{
      initiation.arrived.time_since_epoch() / cookie_period - periods_ago, from.port, from.scope};

  Cookie cookie{};
  crypto_generichash_state state;
  crypto_generichash_init(&state, cookie_key_.data(), cookie_key_.size(), cookie.size());
  for (const Bytes part :
       {bytes_of(numbers), bytes_of(from.ip), initiation.bytes.subspan(1, noise::key_bytes)}) {
    crypto_generichash_update(&state, to_sodium(part.data()), part.size());
  }
  crypto_generichash_final(&state, to_sodium(cookie.data()), cookie.size());
  return cookie;
}

bool Responder::has_valid_cookie(const Datagram& initiation) const {
  const Bytes cookie = initiation.bytes.subspan(cookie_offset, cookie_bytes);
  return equal_in_constant_time(cookie, make_cookie(initiation, 0)) ||
         equal_in_constant_time(cookie, make_cookie(initiation, 1));
}

std::vector<std::byte> Responder::cookie_reply(const Datagram& initiation) const {
  return make_reply(Type::cookie, initiation.bytes, make_cookie(initiation, 0));
}

std::optional<Responder::Accepted> Responder::accept(Bytes initiation, ConnectionId id) const {
  std::array<std::byte, payload_bytes> payload{};
  write_little_endian(id, std::span{payload}.first(id_bytes));
  if (temporary_) payload[id_bytes] = temporary_key_flag;

  const std::optional<noise::Response> response =
      noise::respond(bytes_of(prologue), initiation.subspan(1, noise::key_bytes), static_key_,
                     noise::KeyPair{random_secret<noise::key_bytes>(platform_)}, payload);
  if (!response) return std::nullopt;

  return Accepted{.connection = {.channel = {response->keys, id},
                                 .info = {response->keys.handshake_hash, public_key(), temporary_}},
                  .response = make_reply(Type::response, initiation, response->message)};
}

}  // namespace tickwire::secure
