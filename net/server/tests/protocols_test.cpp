// A server that takes both protocols, clients without a player, and changes of its options.
#include "net/auth/proofs.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/raw_peer.hpp"
#include "net/wire/table.hpp"
#include "tickwire/lan_search.hpp"

namespace {

/// Sends a hello with a token of zeros on a new connection, and returns whether it is welcomed.
bool is_welcomed(DotMatch& match, Protocol protocol,
                 const std::function<void(wire::Hello::Builder)>& change) {
  testing::RawPeer peer{match.network.add_machine(), match.address(), protocol};
  match.run(200ms, [&] { peer.update(); });
  peer.send_hello(change);
  match.run(100ms, [&] { peer.update(); });

  bool welcomed = false;
  unpack<wire::ToClient>(peer.reliable.at(1), [&](auto reply) { welcomed = reply.isWelcome(); });
  return welcomed;
}

FoundServer find_on_lan(DotMatch& match) {
  LanSearch search{Dots::name, {default_port}, match.network.add_machine()};
  match.run(200ms, [&] { search.update(); });
  return search.servers().at(0);
}

}  // namespace

TEST_CASE_FIXTURE(DotMatch, "clients of both protocols play together") {
  Guest& plain = join_with({.encryption = Encryption::off});
  Guest& encrypted = join_with({});
  const Words large{std::string(7000, 'x')};
  for (Guest* guest : {&plain, &encrypted}) {
    guest->controls = wander(1);
    guest->client.send(large);
  }
  run(2s);
  check_convergence();

  CHECK_FALSE(connection(plain).encrypted);
  CHECK(connection(encrypted).encrypted);
  CHECK(plain.heard == std::vector<Words>{large, large});
  CHECK(encrypted.heard == plain.heard);
}

TEST_CASE(
    "a server that requires encryption tells a client of protocol 1 why, and takes no proof") {
  DotMatch match{{.server = {.password = password, .require_encryption = true}}};
  const Guest& old = match.join_with({.password = password, .encryption = Encryption::off});

  CHECK(old.client.ending().text ==
        "the server runs a different version: it requires encryption; update your game to join");
  CHECK(old.client.security().value().password_unused);
  CHECK(match.join_with({.password = password}).client.state() == ClientState::playing);
  CHECK(find_on_lan(match).compatible);
}

TEST_CASE("a session resumes only in its own protocol") {
  for (const Protocol first : {Protocol::plain, Protocol::encrypted}) {
    for (const Protocol second : {Protocol::plain, Protocol::encrypted}) {
      DotMatch match;
      REQUIRE(is_welcomed(match, first, [](auto hello) { hello.setAttempt(1); }));
      const bool resumed = is_welcomed(match, second, [](auto hello) {
        hello.setAttempt(2);
        hello.setResume(true);
      });
      CHECK(resumed == (first == second));
    }
  }
}

TEST_CASE_FIXTURE(PasswordMatch, "claiming to resume does not avoid the password") {
  CHECK_FALSE(is_welcomed(*this, Protocol::encrypted, [](auto hello) { hello.setResume(true); }));
  CHECK(server.stats().refusals.expired == 1);
  CHECK(rules.applicants.empty());
}

TEST_CASE_FIXTURE(PasswordMatch, "an encrypted session resumes after the password has changed") {
  Guest& guest = join_with({.password = password, .key = anns_key});
  server.reconfigure({.password = "a new one"});
  guest.machine.black_out_until(network.now() + 15s, LinkDirections::both);
  run(20s);

  CHECK(guest.client.state() == ClientState::playing);
  CHECK(guest.client.stats().resumes == 1);
  CHECK(join_with({.password = password}).client.ending().reason == Ending::Reason::wrong_password);
  CHECK(join_with({.password = "a new one"}).client.state() == ClientState::playing);
}

TEST_CASE("new options change the listing and the player limit, and invalid ones change nothing") {
  DotMatch match{{.server = {.max_players = 1}}};
  match.join();
  match.server.reconfigure({.max_players = 2, .name = "Renamed", .description = "a\nmode"});
  CHECK_THROWS_AS(match.server.reconfigure({.max_players = 0, .password = "x"}), UsageError);
  CHECK_THROWS_AS(match.server.reconfigure({.max_players = 9, .password = " "}), UsageError);

  const FoundServer found = find_on_lan(match);
  CHECK(found.name == "Renamed");
  CHECK(found.description == "a mode");
  CHECK(found.max_players == 2);
  CHECK(match.join().client.state() == ClientState::playing);
  CHECK(match.join().client.ending().reason == Ending::Reason::full);
}

TEST_CASE("a client without a player joins a full server, and only exchanges messages") {
  DotMatch match{{.server = {.max_players = 1}}};
  match.rules.takes_clients_without_player = true;
  const Guest& player = match.join();
  Guest& guest = match.join_with({.without_player = true});
  guest.client.send({"hello"});
  guest.client.add_partner({"Bob"});
  match.run(1s);
  guest.machine.black_out_until(match.network.now() + 15s, LinkDirections::both);
  guest.client.send({"again"});
  match.run(20s);

  CHECK(guest.client.state() == ClientState::playing);
  CHECK(guest.client.stats().resumes == 1);
  CHECK(guest.heard == std::vector<Words>{{"hello"}, {"again"}});
  CHECK(guest.client.seats() == 0);
  CHECK(inspect(guest.client).newest_entities().size() == 0);
  CHECK(player.client.entities().empty());
  CHECK(match.rules.joined.size() == 1);
  CHECK(match.rules.away_calls == 0);
}

TEST_CASE_FIXTURE(DotMatch, "clients without a player need the game's consent, and are limited") {
  CHECK(join_with({.without_player = true}).client.ending().text ==
        "the server refused: it accepts only players");

  rules.takes_clients_without_player = true;
  CHECK_FALSE(
      is_welcomed(*this, Protocol::plain, [](auto hello) { hello.setWithoutPlayer(true); }));
  for (int i = 0; i < 64; ++i) {
    REQUIRE(join_with({.without_player = true}).client.state() == ClientState::playing);
  }
  CHECK(join_with({.without_player = true}).client.ending().reason == Ending::Reason::full);
  CHECK(join().client.state() == ClientState::playing);
}

TEST_CASE_FIXTURE(DotMatch, "a client without a player that sends commands is disconnected") {
  rules.takes_clients_without_player = true;
  testing::RawPeer peer{network.add_machine(), address(), Protocol::encrypted};
  run(200ms, [&] { peer.update(); });
  peer.send_hello([](auto hello) { hello.setWithoutPlayer(true); });
  run(100ms, [&] { peer.update(); });
  REQUIRE_FALSE(peer.closed);

  peer.send(Channel::reliable, testing::pack<wire::ToServer>([](auto message) {
              message.initCommands().setFirst(1);
              message.getCommands().setCount(1);
            }));
  run(200ms, [&] { peer.update(); });
  CHECK(peer.closed);
}
