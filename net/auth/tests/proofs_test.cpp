// Forged and replayed hellos. The server must refuse each one, and send it no game state.
#include <sodium.h>

#include <string>

#include "net/auth/proofs.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/raw_peer.hpp"
#include "tickwire/credentials.hpp"

using Reason = wire::Goodbye::Reason;
using testing::pack;
using testing::Packet;
using testing::RawPeer;

namespace {

struct Claim {
  std::string password = dots::password;
  std::optional<SecretKey> key;
  std::uint8_t token = 1;
  bool resume = false;
};

using Edit = std::function<void(wire::Hello::Builder)>;

struct HelloFixture : PasswordMatch {
  HelloFixture() { bystander.controls = wander(1); }

  void run_with_peers(Duration length) {
    run(length, [this] {
      for (RawPeer& peer : peers) peer.update();
    });
  }

  /// Returns a connection that has received its challenge.
  RawPeer& open_connection() {
    RawPeer& peer = peers.emplace_back(network.add_machine(), address());
    run_with_peers(100ms);
    return peer;
  }

  /// Sends a hello with valid proofs of the claim, after `edit` has modified it.
  Packet hello(RawPeer& peer, const Claim& claim, const Edit& edit = [](auto) {}) {
    Packet packet = peer.send_hello([&](wire::Hello::Builder hello) {
      hello.getToken()[0] = claim.token;
      hello.setAttempt(++attempts);
      hello.setResume(claim.resume);
      HelloProver prover{claim.password, claim.key, peer.machine};
      peer.with_challenge([&](auto challenge) { prover.prove(challenge, hello); });
      edit(hello);
    });
    run_with_peers(100ms);
    return packet;
  }

  /// Sends a recorded hello again, with the nonce of this peer's challenge.
  void replay(RawPeer& peer, const Packet& recorded) {
    unpack<wire::ToServer>(recorded, [&](wire::ToServer::Reader old) {
      peer.send(Channel::reliable, pack<wire::ToServer>([&](wire::ToServer::Builder message) {
                  message.setHello(old.getHello());
                  auto hello = message.getHello();
                  hello.setAttempt(++attempts);
                  peer.with_challenge([&](auto first) { hello.setNonce(first.getNonce()); });
                }));
    });
  }

  /// Checks that the peer receives only the challenge and a goodbye, while the game is running.
  void check_refused(const RawPeer& peer, Reason reason) {
    world().broadcast({"news"});
    run_with_peers(1s);

    CHECK(peer.closed);
    CHECK(peer.unreliable.empty());
    REQUIRE(peer.reliable.size() == 2);
    unpack<wire::ToClient>(peer.reliable.back(), [&](wire::ToClient::Reader last) {
      REQUIRE(last.isGoodbye());
      CHECK(last.getGoodbye().getReason() == reason);
    });

    CHECK(rules.departures.empty());
    CHECK(bystander.client.stats().resumes == 0);
    CHECK(bystander.client.stats().corrections == 0);
  }

  Guest& bystander = join_with({.password = password});
  std::deque<RawPeer> peers;
  std::uint32_t attempts = 0;
};

}  // namespace

TEST_CASE_FIXTURE(HelloFixture, "a hello without the correct password is refused") {
  RawPeer& peer = open_connection();

  SUBCASE("none") {
    hello(peer, {.password = ""});
    check_refused(peer, Reason::NEEDS_PASSWORD);
  }
  SUBCASE("a wrong one") {
    hello(peer, {.password = "open sesamE"});
    check_refused(peer, Reason::WRONG_PASSWORD);
  }
  SUBCASE("the server's own share") {
    hello(peer, {.password = "guess"}, [&](wire::Hello::Builder hello) {
      peer.with_challenge([&](auto first) { hello.setPasswordShare(first.getPasswordShare()); });
    });
    check_refused(peer, Reason::WRONG_PASSWORD);
  }
  SUBCASE("the identity as its share, which would fit any password") {
    hello(peer, {}, [](auto hello) { hello.initPasswordShare(32); });
    check_refused(peer, Reason::BAD_MESSAGE);
  }
  SUBCASE("a short proof") {
    hello(peer, {}, [](auto hello) { hello.initPasswordProof(1); });
    check_refused(peer, Reason::BAD_MESSAGE);
  }
  CHECK(rules.applicants.size() == 1);
}

TEST_CASE_FIXTURE(HelloFixture, "a replayed proof is refused") {
  RawPeer& owner = open_connection();
  const Packet recorded = hello(owner, {.key = anns_key});
  REQUIRE(server.stats().players == 2);
  RawPeer& replayer = open_connection();

  SUBCASE("unchanged") {
    replayer.send(Channel::reliable, recorded);
    check_refused(replayer, Reason::BAD_MESSAGE);
  }
  SUBCASE("with the new nonce") {
    replay(replayer, recorded);
    check_refused(replayer, Reason::WRONG_PASSWORD);
  }
  SUBCASE("only the signature, by a client that knows the password") {
    unpack<wire::ToServer>(recorded, [&](wire::ToServer::Reader old) {
      hello(replayer, {.key = anns_key},
            [&](auto hello) { hello.setSignature(old.getHello().getSignature()); });
    });
    check_refused(replayer, Reason::BAD_MESSAGE);
  }

  CHECK(rules.applicants.size() == 2);
  const std::size_t snapshots = owner.unreliable.size();
  run_with_peers(1s);
  CHECK(owner.unreliable.size() > snapshots);
}

TEST_CASE_FIXTURE(HelloFixture, "a password's proof cannot be moved to another key or token") {
  RawPeer& peer = open_connection();

  SUBCASE("key") {
    hello(peer, {.key = anns_key}, [&](wire::Hello::Builder hello) {
      peer.with_challenge([&](auto first) { HelloProver{"", bobs_key, host}.prove(first, hello); });
    });
  }
  SUBCASE("token") {
    hello(peer, {}, [](auto hello) { hello.getToken()[1] = 1; });
  }
  check_refused(peer, Reason::WRONG_PASSWORD);
}

TEST_CASE_FIXTURE(HelloFixture, "a player's id is useless without the session token") {
  const auto id = static_cast<std::uint16_t>(bystander.client.id());
  RawPeer& thief = open_connection();

  // No message has a field for a player id, so these are the closest ways to use one.
  SUBCASE("as the token of a resume") {
    hello(thief, {.token = static_cast<std::uint8_t>(id), .resume = true});
    check_refused(thief, Reason::EXPIRED);
    CHECK(server.stats().refusals.expired == 1);
  }
  SUBCASE("commands with no hello") {
    thief.send(Channel::reliable, pack<wire::ToServer>([&](auto message) {
                 message.initCommands().initInputs(1).set(0, id);
               }));
    check_refused(thief, Reason::BAD_MESSAGE);
    CHECK(server.stats().refusals.bad_message == 1);
  }
  CHECK(rules.applicants.size() == 1);
}

TEST_CASE_FIXTURE(HelloFixture,
                  "a stolen token resumes only with the session's key and the password") {
  hello(open_connection(), {.key = anns_key, .token = 7});
  RawPeer& other = open_connection();

  SUBCASE("no key") {
    hello(other, {.token = 7, .resume = true});
    check_refused(other, Reason::EXPIRED);
  }
  SUBCASE("another key, as a new player") {
    hello(other, {.key = bobs_key, .token = 7});
    check_refused(other, Reason::EXPIRED);
  }
  SUBCASE("no password") {
    hello(other, {.password = "guess", .key = anns_key, .token = 7, .resume = true});
    check_refused(other, Reason::WRONG_PASSWORD);
  }
  SUBCASE("both") {
    hello(other, {.key = anns_key, .token = 7, .resume = true});
    CHECK(!other.unreliable.empty());
  }
  CHECK(server.stats().players == 2);
}

TEST_CASE_FIXTURE(HelloFixture, "a session token allows exactly two extra password guesses") {
  hello(open_connection(), {.token = 7});
  Machine& guesser = network.add_machine();
  for (int i = 0; i < 15; ++i) {
    RawPeer& peer = peers.emplace_back(guesser, address());
    run_with_peers(50ms);
    hello(peer, {.password = "guess", .token = 7, .resume = true});
  }

  CHECK(server.stats().refusals.wrong_password == 10 + 2);
  CHECK(server.stats().refusals.too_many_guesses == 3);
}

TEST_CASE_FIXTURE(HelloFixture, "a second hello is refused while the first is still queued") {
  RawPeer& peer = open_connection();
  server_frozen = true;
  peer.send(Channel::reliable, hello(peer, {}));
  run_with_peers(10ms);
  server_frozen = false;

  check_refused(peer, Reason::BAD_MESSAGE);
}

TEST_CASE_FIXTURE(HelloFixture, "a client that follows the formulas in docs/protocol.md gets in") {
  using Text = std::string;
  const auto raw = [](Text& text) { return reinterpret_cast<unsigned char*>(text.data()); };
  const auto text = [](capnp::Data::Reader data) { return Text(data.begin(), data.end()); };
  const auto data = [](const Text& from) { return to_kj(std::as_bytes(std::span{from})); };
  const auto hash = [&](std::initializer_list<Text> parts) {
    Text all;
    for (const Text& part : parts) all += Text{static_cast<char>(part.size()), 0, 0, 0} + part;
    Text digest(64, 0);
    crypto_hash_sha512(raw(digest), raw(all), all.size());
    return digest;
  };
  const auto times = [&](Text scalar, Text element) {
    Text product(32, 0);
    REQUIRE(crypto_scalarmult_ristretto255(raw(product), raw(scalar), raw(element)) == 0);
    return product;
  };

  Text key(32, 0);
  Text secret_key(64, 0);
  crypto_sign_seed_keypair(raw(key), raw(secret_key), anns_key.seed.data());
  Text generator(32, 0);
  Text seed = hash({"tickwire generator", password});
  crypto_core_ristretto255_from_hash(raw(generator), raw(seed));
  const Text scalar(32, 5);
  const Text share = times(scalar, generator);

  RawPeer& peer = open_connection();
  Text server_share;
  peer.with_challenge([&](auto first) { server_share = text(first.getPasswordShare()); });
  hello(peer, {.password = ""}, [&](wire::Hello::Builder hello) {
    Text statement =
        hash({"tickwire key", "dots", text(hello.getNonce()), text(hello.getToken()), key});
    crypto_sign_detached(hello.initSignature(64).begin(), nullptr, raw(statement), statement.size(),
                         raw(secret_key));
    hello.setPublicKey(data(key));
    hello.setPasswordShare(data(share));
    hello.setPasswordProof(data(
        hash({"tickwire password", times(scalar, server_share), server_share, share, statement})));
  });

  CHECK(!peer.unreliable.empty());
  CHECK(rules.applicants.back().key == public_key(anns_key));
}
