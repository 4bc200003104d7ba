// Reconnecting, also while datagrams of earlier connections are still in flight.
#include "net/auth/proofs.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/raw_peer.hpp"

namespace {

/// A server that challenges every connection, and closes it when the hello arrives.
struct HangUpServer {
  void run(Duration length) {
    for (const Duration end = network.now() + length; network.now() < end;) {
      network.advance_to(network.now() + 5ms);
      transport->receive([this](const TransportEvent& event) { answer(event); });
      transport->flush();
      guest->update();
    }
  }

  void answer(const TransportEvent& event) {
    if (event.kind == TransportEvent::Kind::connected) {
      transport->send(
          event.peer, Channel::reliable, testing::pack<wire::ToClient>([&](auto to) {
            to.initChallenge().setPasswordShare({verifier.share().data(), verifier.share().size()});
          }));
    } else if (event.kind == TransportEvent::Kind::received) {
      ++hellos;
      transport->close_now(event.peer, 0);
    }
  }

  void connect_with(const std::string& own_password) {
    guest.emplace(
        network.add_machine(),
        ClientOptions{.server = {machine.address(default_port)}, .password = own_password},
        Words{});
  }

  VirtualNetwork network{1};
  Machine& machine = network.add_machine();
  std::unique_ptr<Socket> socket = machine.open({.bind = {.port = default_port}});
  std::unique_ptr<Transport> transport =
      make_transport(*socket, machine, {.peers = 8, .listens = true});
  PasswordVerifier verifier = ServerPassword{"a guess", machine}.new_verifier({}, machine);
  std::optional<Guest> guest;
  int hellos = 0;
};

}  // namespace

TEST_CASE_FIXTURE(HangUpServer, "a client reconnects every 2 s to a server that hangs up") {
  connect_with("");
  run(31s);
  CHECK(hellos == 15);
  CHECK(guest->client.state() == ClientState::ended);
}

TEST_CASE_FIXTURE(HangUpServer,
                  "a protocol 1 server that hangs up gets five proofs of a password at most") {
  connect_with("open sesame");
  run(60s);
  CHECK(hellos == 5);
}

TEST_CASE("a protocol 1 player with a password resumes again and again, and stays in play") {
  PasswordMatch match;
  Guest& guest = match.connect_from(match.network.add_machine(),
                                    {.password = password, .encryption = Encryption::off});
  match.run(1s);
  for (int change = 0; change < 30; ++change) {
    guest.machine.change_ports();
    match.run(1500ms);
    REQUIRE(match.run_until(5s, [&] { return guest.client.state() == ClientState::playing; }));
  }
  CHECK(inspect(guest.client).connect_attempts() == 31);
}

TEST_CASE("a client of a server that was restarted is told that its player is gone") {
  ServerOptions options;
  std::string expected = "the connection was lost, and a server with another key now answers there";
  SUBCASE("with a temporary key") {}
  SUBCASE("with a stored key") {
    options.key = SecretKey{};
    expected = "the connection was lost, and the server no longer has your player";
  }

  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    VirtualNetwork network{seed};
    Machine& host = network.add_machine();
    DotRules rules;
    std::optional<Server<Dots>> server{std::in_place, rules, options, host};
    Guest guest{network.add_machine({.link = both_ways(parse_link("wifi"))}),
                {.server = {host.address(default_port)}},
                {}};

    for (int ms = 0; ms < 8000; ms += 4) {
      if (ms == 2000) server.emplace(rules, options, host);
      network.advance_to(network.now() + 4ms);
      server->update();
      guest.update();
    }
    CHECK(guest.client.ending().text == expected);
    CHECK(guest.client.ending().reason == Ending::Reason::lost);
    CHECK(inspect(guest.client).connect_attempts() == 2);
  }
}

TEST_CASE("a pulse before the hello drops the connection without a goodbye") {
  DotMatch match;
  testing::RawPeer peer{match.network.add_machine(), match.address()};
  match.run(100ms, [&] { peer.update(); });
  REQUIRE(peer.reliable.size() == 1);

  peer.send(Channel::unreliable, testing::pack<wire::Pulse>([](auto /*pulse*/) {}));
  match.run(1s, [&] { peer.update(); });
  CHECK(peer.reliable.size() == 1);
  CHECK_FALSE(peer.closed);
  CHECK(match.server.stats().refusals.bad_message == 0);
}
