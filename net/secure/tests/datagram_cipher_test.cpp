// The reference is libsodium's own ChaCha20-Poly1305, which noise::encrypt calls.
#include "net/secure/datagram_cipher.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <vector>

#include "net/base/random.hpp"

namespace {

using namespace tickwire;

struct CipherFixture {
  CipherFixture() {
    init_sodium();
    for (auto& byte : key) byte = random.below(256);
  }

  std::vector<std::byte> random_bytes(std::size_t size) {
    std::vector<std::byte> bytes(size);
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(random.below(256));
    return bytes;
  }

  std::vector<std::byte> reference(std::uint64_t nonce, Bytes plaintext) {
    std::vector<std::byte> body(plaintext.size() + noise::tag_bytes);
    noise::encrypt(key, nonce, header, plaintext, body.data());
    return body;
  }

  Random random{1};
  noise::CipherKey key{};
  std::array<std::byte, 8> header{std::byte{0x44}, std::byte{1}, std::byte{2}, std::byte{3}};
};

}  // namespace

TEST_CASE_FIXTURE(CipherFixture, "the datagram cipher equals libsodium's at every length") {
  for (std::size_t size = 0; size <= secure::max_text_bytes; ++size) {
    CAPTURE(size);
    const std::uint64_t nonce = random.next();
    const std::vector<std::byte> plaintext = random_bytes(size);
    header[7] = static_cast<std::byte>(size);

    std::vector<std::byte> body = plaintext;
    body.resize(size + noise::tag_bytes);
    secure::encrypt_datagram(key, nonce, header, body);
    REQUIRE(body == reference(nonce, plaintext));

    std::vector<std::byte> decrypted(size);
    REQUIRE(secure::decrypt_datagram(key, nonce, header, body, decrypted.data()));
    REQUIRE(decrypted == plaintext);
  }
}

TEST_CASE_FIXTURE(CipherFixture, "the datagram cipher reveals nothing of what it refuses") {
  std::vector<std::byte> body = reference(7, random_bytes(41));
  std::vector<std::byte> out(2 * secure::max_text_bytes);
  const auto accepts = [&](std::uint64_t nonce, Bytes bytes) {
    return secure::decrypt_datagram(key, nonce, header, bytes, out.data());
  };

  for (const std::span<std::byte> part : {std::span{body}, std::span<std::byte>{header}}) {
    for (std::byte& byte : part) {
      byte ^= std::byte{0x80};
      CHECK_FALSE(accepts(7, body));
      byte ^= std::byte{0x80};
    }
  }
  for (std::size_t size = 0; size < body.size(); ++size) {
    CHECK_FALSE(accepts(7, Bytes{body}.first(size)));
  }
  CHECK_FALSE(accepts(8, body));
  CHECK_FALSE(accepts(7, reference(7, random_bytes(secure::max_text_bytes + 1))));

  CHECK(std::ranges::count(out, std::byte{}) == std::ssize(out));
  CHECK(accepts(7, body));
}
