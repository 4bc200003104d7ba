#include "net/auth/cpace.hpp"

#include <sodium.h>

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace tickwire {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t sha512_block_bytes = 128;

SecretBytes concatenate(std::initializer_list<Bytes> parts) {
  SecretBytes joined;
  for (const Bytes part : parts) {
    for (const std::byte byte : part) joined.push_back(static_cast<char>(byte));
  }
  return joined;
}

// The draft's lv_cat: each part follows its length in LEB128.
SecretBytes with_lengths(std::initializer_list<Bytes> parts) {
  SecretBytes joined;
  for (const Bytes part : parts) {
    std::size_t length = part.size();
    for (; length >= 0x80; length >>= 7) joined.push_back(static_cast<char>(length | 0x80));
    joined.push_back(static_cast<char>(length));
    for (const std::byte byte : part) joined.push_back(static_cast<char>(byte));
  }
  return joined;
}

Secret<64> sha512(const SecretBytes& input) {
  Secret<64> hash{};
  crypto_hash_sha512(hash.data(), to_sodium(bytes_of(input).data()), input.size());
  return hash;
}

Cpace::Tag hmac_sha512(const Secret<64>& key, const SecretBytes& message) {
  Cpace::Tag tag{};
  crypto_auth_hmacsha512_state state;
  crypto_auth_hmacsha512_init(&state, key.data(), key.size());
  crypto_auth_hmacsha512_update(&state, to_sodium(bytes_of(message).data()), message.size());
  crypto_auth_hmacsha512_final(&state, tag.data());
  return tag;
}

// The padding fills the hash's first block, which hides the length of a short password.
GroupBytes cpace_generator(const Cpace::Inputs& inputs) {
  const Bytes domain = bytes_of("CPaceRistretto255"sv);
  const std::size_t used = with_lengths({domain, inputs.password}).size() + 1;
  const std::vector<std::byte> padding(sha512_block_bytes - std::min(used, sha512_block_bytes));
  return element_from_hash(sha512(
      with_lengths({domain, inputs.password, padding, inputs.channel_id, inputs.session_id})));
}

}  // namespace

Cpace::Cpace(Role role, const Inputs& inputs, const GroupBytes& scalar)
    : role_{role},
      session_id_(inputs.session_id.begin(), inputs.session_id.end()),
      initiator_data_(inputs.initiator_data.begin(), inputs.initiator_data.end()),
      responder_data_(inputs.responder_data.begin(), inputs.responder_data.end()),
      scalar_{scalar},
      share_{multiply(scalar, bytes_of(cpace_generator(inputs)))} {}

Cpace::Result Cpace::finish(Bytes peer_share) const {
  const GroupBytes shared_point = multiply(scalar_, peer_share);
  const bool initiates = role_ == Role::initiator;
  const SecretBytes first =
      with_lengths({initiates ? bytes_of(share_) : peer_share, initiator_data_});
  const SecretBytes second =
      with_lengths({initiates ? peer_share : bytes_of(share_), responder_data_});

  const SecretBytes prefix =
      with_lengths({bytes_of("CPaceRistretto255_ISK"sv), session_id_, bytes_of(shared_point)});
  const Secret<64> session_key =
      sha512(concatenate({bytes_of(prefix), bytes_of(first), bytes_of(second)}));
  const Secret<64> mac_key =
      sha512(concatenate({bytes_of("CPaceMac"sv), session_id_, bytes_of(session_key)}));
  return {.session_key = session_key,
          .own_tag = hmac_sha512(mac_key, initiates ? first : second),
          .peer_tag = hmac_sha512(mac_key, initiates ? second : first)};
}

}  // namespace tickwire
