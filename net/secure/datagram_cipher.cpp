#include "net/secure/datagram_cipher.hpp"

#include <sodium.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>

#include "net/secure/datagram_types.hpp"

namespace tickwire::secure {
namespace {

using Tag = std::array<std::byte, noise::tag_bytes>;

constexpr std::size_t chacha_block_bytes = 64;
constexpr std::size_t poly_block_bytes = 16;
// libsodium computes four blocks together in the time of two single ones.
constexpr std::size_t stream_step_bytes = 4 * chacha_block_bytes;

constexpr std::size_t round_up(std::size_t size, std::size_t step) {
  return (size + step - 1) / step * step;
}

/// The first block gives Poly1305's one-time key, and the others encrypt the text.
class KeyStream {
 public:
  KeyStream(const noise::CipherKey& key, std::uint64_t nonce, std::size_t text_bytes)
      : size_{round_up(chacha_block_bytes + text_bytes, stream_step_bytes)} {
    crypto_stream_chacha20_ietf(bytes_.data(), size_, noise::encode_nonce(nonce).data(),
                                key.data());
  }
  KeyStream(const KeyStream&) = delete;
  KeyStream& operator=(const KeyStream&) = delete;
  ~KeyStream() { sodium_memzero(bytes_.data(), size_); }

  void apply(Bytes text, std::byte* out) const {
    const std::uint8_t* const stream = &bytes_[chacha_block_bytes];
    std::size_t done = 0;
    for (std::uint64_t word = 0, mask = 0; done + sizeof word <= text.size(); done += sizeof word) {
      std::memcpy(&word, &text[done], sizeof word);
      std::memcpy(&mask, &stream[done], sizeof mask);
      word ^= mask;
      std::memcpy(&out[done], &word, sizeof word);
    }
    for (; done < text.size(); ++done) out[done] = text[done] ^ std::byte{stream[done]};
  }

  /// Covers the header and the ciphertext, each padded to whole blocks, and then their lengths.
  [[nodiscard]] Tag authenticate(DatagramHeader header, Bytes ciphertext) const {
    std::array<std::byte, max_text_bytes + 2 * poly_block_bytes> input;
    const std::size_t lengths_at = poly_block_bytes + round_up(ciphertext.size(), poly_block_bytes);
    std::fill_n(input.data(), poly_block_bytes, std::byte{});
    std::fill_n(&input[lengths_at - poly_block_bytes], 2 * poly_block_bytes, std::byte{});

    std::ranges::copy(header, input.data());
    std::ranges::copy(ciphertext, &input[poly_block_bytes]);
    write_little_endian(header.size(), {&input[lengths_at], 4});
    write_little_endian(ciphertext.size(), {&input[lengths_at + 8], 4});

    Tag tag{};
    crypto_onetimeauth_poly1305(to_sodium(tag.data()), to_sodium(input.data()),
                                lengths_at + poly_block_bytes, bytes_.data());
    return tag;
  }

 private:
  static_assert(max_text_bytes % poly_block_bytes == 0);

  std::size_t size_;
  std::array<std::uint8_t, round_up(chacha_block_bytes + max_text_bytes, stream_step_bytes)> bytes_;
};

}  // namespace

void encrypt_datagram(const noise::CipherKey& key, std::uint64_t nonce, DatagramHeader header,
                      std::span<std::byte> body) {
  assert(body.size() >= noise::tag_bytes && body.size() <= max_text_bytes + noise::tag_bytes);
  const std::span text = body.first(body.size() - noise::tag_bytes);
  const KeyStream stream{key, nonce, text.size()};
  stream.apply(text, text.data());
  std::ranges::copy(stream.authenticate(header, text), &body[text.size()]);
}

bool decrypt_datagram(const noise::CipherKey& key, std::uint64_t nonce, DatagramHeader header,
                      Bytes body, std::byte* out) {
  if (body.size() < noise::tag_bytes || body.size() > max_text_bytes + noise::tag_bytes) {
    return false;
  }
  const Bytes text = body.first(body.size() - noise::tag_bytes);
  const KeyStream stream{key, nonce, text.size()};
  const Tag tag = stream.authenticate(header, text);
  if (crypto_verify_16(to_sodium(tag.data()), to_sodium(&body[text.size()])) != 0) return false;
  stream.apply(text, out);
  return true;
}

}  // namespace tickwire::secure
