// The expected values are from the public-domain test vectors of Cacophony, a Noise library.
#include "net/secure/noise.hpp"

#include <doctest/doctest.h>

#include <string_view>

#include "net/testing/hex.hpp"

namespace {

using namespace std::string_view_literals;
using namespace tickwire;
using testing::from_hex;
using testing::secret_from_hex;
using testing::to_hex;

struct NoiseFixture {
  [[nodiscard]] std::optional<noise::Response> respond_to(Bytes initiator_key) const {
    std::vector<std::byte> message{initiator_key.begin(), initiator_key.end()};
    for (const std::byte byte : first_payload) message.push_back(byte);
    return noise::respond(prologue, message, responder_static, responder_ephemeral, second_payload);
  }

  std::vector<std::byte> prologue = from_hex("4a6f686e2047616c74");
  std::vector<std::byte> first_payload = from_hex("4c756477696720766f6e204d69736573");
  std::vector<std::byte> second_payload = from_hex("4d757272617920526f746862617264");
  noise::KeyPair initiator{
      secret_from_hex("893e28b9dc6ca8d611ab664754b8ceb7bac5117349a4439a6b0569da977c464a")};
  noise::KeyPair responder_static{
      secret_from_hex("4a3acbfdb163dec651dfa3194dece676d437029c62a408b4c5ea9114246e4893")};
  noise::KeyPair responder_ephemeral{
      secret_from_hex("bbdb4cdbd309f1a1f2e1456967fe288cadd6f712d65dc7b7793d5e63da6b375b")};
  noise::Response response = respond_to(bytes_of(initiator.public_key)).value();
};

std::string encrypt_hex(const noise::CipherKey& key, std::uint64_t nonce, std::string_view hex) {
  const std::vector<std::byte> plaintext = from_hex(hex);
  std::vector<std::byte> ciphertext(plaintext.size() + noise::tag_bytes);
  noise::encrypt(key, nonce, {}, plaintext, ciphertext.data());
  return to_hex(ciphertext);
}

}  // namespace

TEST_CASE_FIXTURE(NoiseFixture, "the Noise handshake gives the published messages and keys") {
  CHECK(to_hex(response.message) ==
        "95ebc60d2b1fa672c1f46a8aa265ef51bfe38e7ccb39ec5be34069f1448088430da8899553a0e2d18bb3bcdf63"
        "2634e25dd60e400ecc50c371de2cd83257c7636c5913e463b6bd3f3efe3eb1c9e92f10dde5d45c312e42ff98cf"
        "add9f9e92b01ec7604e5d2150eef5db0aed53ab203");
  const noise::Completion completion =
      noise::complete(prologue, initiator, first_payload, response.message).value();
  CHECK(completion.responder_key == responder_static.public_key);
  CHECK(completion.payload == second_payload);

  const std::string hash = "6959d38aed4b70824a50c722b47c07e00e88eb3eb14f351c11cbee4f56dac33b";
  CHECK(to_hex(completion.keys.handshake_hash) == hash);
  CHECK(to_hex(response.keys.handshake_hash) == hash);

  CHECK(encrypt_hex(completion.keys.send, 0, "462e20412e20486179656b") ==
        "deefd230bea16077f1ceecaad5e4284c3bf2c564e20f694a61b9d4");
  CHECK(encrypt_hex(response.keys.send, 0, "4361726c204d656e676572") ==
        "6bfa60de93cf432f460dcc86cf66716c22ffb502125832433808c0");
  CHECK(encrypt_hex(response.keys.receive, 1, "4a65616e2d426170746973746520536179") ==
        "9c9608d8fc3ef689ae393775e8bb60c16f28ab12ff5c94015961e54addb3d64983");
  CHECK(encrypt_hex(completion.keys.receive, 1, "457567656e2042f6686d20766f6e2042617765726b") ==
        "2490983755cc8a904f08a5876acb67db6821de003421b2f72f9f2389b21105ed4d43c4c799");
}

TEST_CASE_FIXTURE(NoiseFixture, "a Noise response that is altered or cut is refused") {
  for (std::size_t at = 0; at < response.message.size(); ++at) {
    CAPTURE(at);
    std::vector<std::byte> altered = response.message;
    altered[at] ^= std::byte{0x10};
    CHECK_FALSE(noise::complete(prologue, initiator, first_payload, altered));
    CHECK_FALSE(
        noise::complete(prologue, initiator, first_payload, Bytes{response.message}.first(at)));
  }
  CHECK_FALSE(noise::complete(bytes_of("another"sv), initiator, first_payload, response.message));
}

TEST_CASE_FIXTURE(NoiseFixture, "a Noise key of low order gets no response") {
  CHECK_FALSE(respond_to(std::vector<std::byte>(noise::key_bytes)));
}
