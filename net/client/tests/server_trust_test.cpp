// Which servers a client joins, and what a false server learns.
#include "net/auth/proofs.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/raw_peer.hpp"

namespace {

using Reason = Ending::Reason;
using testing::pack;
using testing::RawPeer;

constexpr SecretKey servers_key{{9}};

/// A server that does not know the password, beside the real one. One client connects to it.
struct FalseServerFixture : PasswordMatch {
  void start(Protocol protocol, ClientOptions options) {
    impostor.emplace(network.add_machine(), protocol);
    options.server = {impostor->machine.address(default_port)};
    victim = &guests.emplace_back(network.add_machine(), options, Words{});
    run_peers(400ms);
    REQUIRE(impostor->connected);
  }

  void run_peers(Duration length) {
    run(length, [&] {
      impostor->update();
      if (accomplice) accomplice->update();
    });
  }

  void challenge_with_guess() {
    const PasswordVerifier verifier =
        ServerPassword{"a guess", host}.new_verifier(impostor->binding(), host);
    impostor->send(Channel::reliable, pack<wire::ToClient>([&](auto to) {
                     to.initChallenge().setPasswordShare(to_kj(bytes_of(verifier.share())));
                   }));
    run_peers(100ms);
  }

  void connect_accomplice() {
    accomplice.emplace(network.add_machine(), address(), Protocol::encrypted);
    run_peers(200ms);
  }

  /// Passes the victim's hello on to the real server, as a hello of protocol 2.
  void relay_hello() {
    run_peers(100ms);
    unpack<wire::ToServer>(impostor->reliable.at(0), [&](wire::ToServer::Reader from) {
      accomplice->send(Channel::reliable, pack<wire::ToServer>([&](auto to) {
                         to.setHello(from.getHello());
                         to.getHello().setVersion(wire::ENCRYPTED_PROTOCOL_VERSION);
                         to.getHello().disownNonce();
                       }));
    });
    run_peers(100ms);
  }

  std::optional<RawPeer> impostor;
  /// The false server's own connection to the real server.
  std::optional<RawPeer> accomplice;
  Guest* victim = nullptr;
};

}  // namespace

TEST_CASE("a client learns the server's fingerprint, and whether the key is temporary") {
  DotMatch lasting{{.server = {.key = servers_key}}};
  const DotMatch restarted{{.seed = 2, .server = {.key = servers_key}}};
  DotMatch temporary;
  CHECK(restarted.server.fingerprint() == lasting.server.fingerprint());
  CHECK(temporary.server.fingerprint() != DotMatch{{.seed = 2}}.server.fingerprint());

  for (DotMatch* match : {&lasting, &temporary}) {
    const ServerSecurity security = match->join().client.security().value();
    CHECK(security.encrypted);
    CHECK(security.fingerprint == match->server.fingerprint());
    CHECK(security.temporary_key == (match == &temporary));
    CHECK(match->rules.applicants.at(0).encrypted);
  }
}

// Clients remember fingerprints, so a stored key must give the same one in every version.
TEST_CASE("a key file's key keeps its fingerprint") {
  CHECK(DotMatch{{.server = {.key = servers_key}}}.server.fingerprint() ==
        "baed-378b-ad4e-be4b-152b-b426-597a-d072");
}

TEST_CASE_FIXTURE(PasswordMatch, "a client that expects another key sends no hello") {
  const std::string other = "0000-1111-2222-3333-4444-5555-6666-7777";
  const Guest& guest = join_with({.password = password, .server_key = other});

  CHECK(guest.client.ending().reason == Reason::wrong_server_key);
  CHECK(guest.client.security().value().fingerprint == server.fingerprint());
  CHECK(rules.applicants.empty());
  CHECK(join_with({.password = password, .server_key = server.fingerprint()}).client.state() ==
        ClientState::playing);
  CHECK_THROWS_AS(join_with({.server_key = "nonsense"}), UsageError);
}

TEST_CASE("a client is told if the server did not ask for its password") {
  DotMatch open;
  PasswordMatch locked;
  CHECK(open.join_with({.password = password}).client.security().value().password_unused);
  CHECK_FALSE(open.join_with({}).client.security().value().password_unused);
  CHECK_FALSE(locked.join_with({.password = password}).client.security().value().password_unused);
}

TEST_CASE("passwords that differ only in Unicode form match") {
  DotMatch match{{.server = {.password = "caf\u00e9 \ud55c fi"}}};
  const auto joins = [&](const char* typed, Encryption encryption = Encryption::preferred) {
    return match.join_with({.password = typed, .encryption = encryption}).client.state() ==
           ClientState::playing;
  };

  CHECK(joins("cafe\u0301 \u1112\u1161\u11ab fi"));
  CHECK(joins("\uff43af\u00e9\u00a0\ud55c \ufb01"));
  CHECK_FALSE(joins("cafe \ud55c fi"));
  CHECK_FALSE(joins("Caf\u00e9 \ud55c fi"));
  CHECK(joins("caf\u00e9 \ud55c fi", Encryption::off));
}

TEST_CASE("a password that is not UTF-8 is compared byte for byte") {
  DotMatch match{{.server = {.password = "caf\xe9"}}};
  CHECK(match.join_with({.password = "caf\xe9"}).client.state() == ClientState::playing);
  CHECK(match.join_with({.password = "caf\xe8"}).client.ending().reason == Reason::wrong_password);
}

TEST_CASE_FIXTURE(FalseServerFixture, "a false server gets one proof of the password") {
  start(Protocol::encrypted, {.password = password});
  challenge_with_guess();
  REQUIRE(impostor->reliable.size() == 1);

  SUBCASE("if it stays silent") {
    impostor->transport->forget(impostor->peer);
  }
  SUBCASE("if it hangs up") {
    impostor->transport->close_now(impostor->peer, 0);
  }
  SUBCASE("if it asks again") {
    challenge_with_guess();
  }
  SUBCASE("if it sends a welcome") {
    impostor->send(Channel::reliable,
                   pack<wire::ToClient>([](auto to) { to.initWelcome().setPlayer(1); }));
    run_peers(100ms);
    CHECK(victim->client.ending().text.find("knows the password") != std::string::npos);
  }
  run_peers(13s);

  CHECK(victim->client.state() == ClientState::ended);
  CHECK(impostor->reliable.size() == 1);
  CHECK(inspect(victim->client).connect_attempts() == 1);
}

TEST_CASE_FIXTURE(FalseServerFixture, "a server without the expected key cannot show a goodbye") {
  for (const Protocol protocol : {Protocol::plain, Protocol::encrypted}) {
    impostor.emplace(network.add_machine(), protocol);
    const Guest& guest =
        guests.emplace_back(network.add_machine(),
                            ClientOptions{.server = {impostor->machine.address(default_port)},
                                          .server_key = server.fingerprint()},
                            Words{});
    run_peers(400ms);
    if (impostor->connected) {
      impostor->send(Channel::reliable, pack<wire::ToClient>([](auto to) {
                       to.initGoodbye().setText("Visit my site");
                     }));
    }
    run_peers(400ms);

    CHECK(guest.client.state() ==
          (protocol == Protocol::plain ? ClientState::connecting : ClientState::ended));
    CHECK(guest.client.ending().text.find("Visit") == std::string::npos);
  }
}

TEST_CASE_FIXTURE(FalseServerFixture, "a false server cannot relay a password") {
  start(Protocol::encrypted, {.password = password});
  connect_accomplice();
  impostor->send(Channel::reliable, accomplice->reliable.at(0));
  relay_hello();

  CHECK(server.stats().refusals.wrong_password == 1);
  CHECK(rules.applicants.empty());
}

TEST_CASE_FIXTURE(FalseServerFixture, "a false server cannot relay a key") {
  server.reconfigure({});
  SUBCASE("from protocol 2") {
    start(Protocol::encrypted, {.key = anns_key});
    connect_accomplice();
    impostor->send(Channel::reliable, accomplice->reliable.at(0));
  }
  SUBCASE("from protocol 1, with its own handshake hash as the nonce") {
    start(Protocol::plain, {.key = anns_key});
    connect_accomplice();
    impostor->send(Channel::reliable, pack<wire::ToClient>([&](auto to) {
                     to.initChallenge().setNonce(to_kj(bytes_of(accomplice->binding().value())));
                   }));
  }
  relay_hello();

  CHECK(server.stats().refusals.bad_message == 1);
  CHECK(rules.applicants.empty());
}

TEST_CASE_FIXTURE(FalseServerFixture,
                  "a server of protocol 1 gets a hello only if that is allowed") {
  ClientOptions options{.password = password};
  std::optional<Reason> refusal = Reason::not_encrypted;
  SUBCASE("by default") {
    refusal.reset();
  }
  SUBCASE("with encryption required") {
    options.encryption = Encryption::required;
  }
  SUBCASE("with a remembered key") {
    options.server_key = server.fingerprint();
  }
  SUBCASE("without a player") {
    options.without_player = true;
  }
  SUBCASE("if the user must be asked about the password") {
    options.allow_unencrypted_password = false;
    refusal = Reason::unencrypted_password;
  }
  start(Protocol::plain, options);
  challenge_with_guess();

  CHECK_FALSE(victim->client.security().value().encrypted);
  CHECK(impostor->reliable.size() == (refusal ? 0 : 1));
  if (refusal) CHECK(victim->client.ending().reason == *refusal);
}
