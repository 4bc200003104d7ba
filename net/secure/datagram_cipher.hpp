// ChaCha20-Poly1305 (RFC 8439) for datagrams, assembled from libsodium's two primitives.
//
// It gives the same bytes as `noise::encrypt` in less time. libsodium's own function makes ten
// calls with a fixed cost each, and computes a short key stream one block at a time.
#pragma once

#include "net/secure/noise.hpp"

namespace tickwire::secure {

inline constexpr std::size_t max_text_bytes = 1216;

using DatagramHeader = std::span<const std::byte, 8>;

/// Encrypts in place, and authenticates the header too. `body` is at most `max_text_bytes` of
/// plaintext, then room for the tag.
void encrypt_datagram(const noise::CipherKey& key, std::uint64_t nonce, DatagramHeader header,
                      std::span<std::byte> body);

/// `body` is the ciphertext, then the tag. Returns false, and writes nothing to `out`, if it is too
/// long or not authentic.
[[nodiscard]] bool decrypt_datagram(const noise::CipherKey& key, std::uint64_t nonce,
                                    DatagramHeader header, Bytes body, std::byte* out);

}  // namespace tickwire::secure
