// The fuzz target for protocol 2's proofs. The first byte says whether the rest is a challenge, a
// hello, a welcome, or text that a user typed. The other messages of the exchange are genuine.
#include "net/auth/proofs.hpp"

#include "net/testing/fixed_secret_platform.hpp"
#include "sim_tests/fuzz/script.hpp"
#include "sim_tests/fuzz/targets.hpp"
#include "tickwire/credentials.hpp"

namespace fuzz {
namespace {

using namespace tickwire;
using testing::pack;
using testing::Packet;

struct ProofExchange {
  enum Message : char { challenge, hello, welcome, typed_text };

  /// Runs the exchange with one message replaced. True if both sides accept it.
  bool run(const std::string& password, Message replaced, const Packet& replacement) {
    const auto send = [&](Message message, const Packet& packet) {
      return sent.emplace_back(message == replaced ? replacement : packet);
    };
    const ChannelBinding binding{std::in_place};
    PasswordVerifier verifier = ServerPassword{password, platform}.new_verifier(binding, platform);
    HelloProver prover{password, SecretKey{}, platform};

    Packet packet = send(challenge, pack<wire::Challenge>([&](auto to) {
                           to.setPasswordShare(to_kj(bytes_of(verifier.share())));
                         }));
    Packet answer;
    unpack<wire::Challenge>(packet, [&](auto from) {
      answer = pack<wire::Hello>([&](auto to) { prover.prove(from, to, binding); });
    });

    bool accepted = false;
    unpack<wire::Hello>(send(hello, answer), [&](auto from) {
      const std::optional<PublicKey> key = claimed_key(from);
      accepted = verifier.verify(from) && key && signed_by(*key, from, binding);
      if (!accepted) return;
      check_invariant(key == public_key({}), "only the genuine key is accepted");
      unpack<wire::Hello>(answer, [&](auto genuine) {
        check_invariant(from.getPasswordProof() == genuine.getPasswordProof() &&
                            from.getSignature() == genuine.getSignature(),
                        "only the genuine proofs are accepted");
      });
    });
    if (!accepted) return false;

    packet = send(welcome, pack<wire::Welcome>([&](auto to) {
                    to.setPasswordProof(to_kj(bytes_of(verifier.server_proof().value())));
                  }));
    unpack<wire::Welcome>(packet, [&](auto from) {
      prover.confirm(from);
      check_invariant(std::ranges::equal(from.getPasswordProof(), verifier.server_proof().value()),
                      "only the server's genuine proof is accepted");
    });
    return true;
  }

  VirtualNetwork network{1};
  testing::FixedSecretPlatform platform{network.add_machine()};
  std::vector<Packet> sent;
};

bool feed_typed_text(const std::string& text) {
  try {
    check_invariant(ProofExchange{}.run(text, ProofExchange::typed_text, {}),
                    "a password matches itself");
    const std::string fingerprint = parse_fingerprint(text);
    check_invariant(parse_fingerprint(fingerprint) == fingerprint, "a fingerprint has one form");
    return true;
  } catch (const UsageError&) {
    return false;
  }
}

}  // namespace

bool feed_proofs(std::string_view input) {
  if (input.empty()) return false;
  const auto message = static_cast<ProofExchange::Message>(input.front() & 3);
  if (message == ProofExchange::typed_text) return feed_typed_text(std::string{input.substr(1)});
  try {
    return ProofExchange{}.run("open sesame", message, packed(input.substr(1)));
  } catch (const BadMessage&) {
    return false;
  }
}

Seeds proofs_seeds() {
  ProofExchange genuine;
  genuine.run("open sesame", ProofExchange::typed_text, {});

  Seeds seeds;
  for (const Packet& packet : genuine.sent) {
    seeds.push_back(static_cast<char>(seeds.size()) + unpacked(packet));
  }
  seeds.push_back(static_cast<char>(ProofExchange::typed_text) + std::string(32, 'A'));
  return seeds;
}

}  // namespace fuzz
