// Light clients that share sockets, against a server in virtual time.
#include "net/lab/shared_sockets.hpp"

#include <array>
#include <deque>
#include <set>

#include "net/base/inspection.hpp"
#include "net/base/limits.hpp"
#include "net/lab/tests/tank_scenarios.hpp"
#include "net/netsim/virtual_network.hpp"
#include "net/secure/channel.hpp"

using namespace tickwire;
using namespace std::chrono_literals;

namespace {

struct SharedSocketsFixture {
  Client<tanks::Tanks>& join(Encryption encryption = Encryption::preferred) {
    auto& client = clients.emplace_back(
        ClientOptions{.server = {host.address(default_port)}, .encryption = encryption},
        tanks::Tanks::Hello{}, sockets);
    inspect(client).make_light();
    return client;
  }

  void run(Duration length) {
    for (const Duration end = network.now() + length; network.now() < end;) {
      network.advance_to(network.now() + 4ms);
      server.update();
      for (auto& client : clients) client.update([](int) { return tanks::Controls{1, 1}; });
      sockets.sleep_until(sockets.now());
    }
  }

  VirtualNetwork network{1};
  Machine& host = network.add_machine();
  Machine& machine = network.add_machine({.link = {parse_link("wifi"), parse_link("wifi")}});
  tanks::TankRules rules;
  Server<tanks::Tanks> server{rules, {.bind = {.port = default_port}}, host};
  lab::SharedSockets sockets{machine, 2 * lab::SharedSockets::clients_per_socket, 8ms};
  std::deque<Client<tanks::Tanks>> clients;
};

}  // namespace

TEST_CASE_FIXTURE(SharedSocketsFixture, "light clients on shared sockets each play as their own") {
  for (int i = 0; i < 6; ++i) {
    join();
    run(4ms);
  }
  run(3s);

  std::set<std::uint16_t> ports;
  REQUIRE(server.world().seats().size() == 6);
  for (const Seat seat : server.world().seats()) {
    const ConnectionStats connection = server.world().connection(seat.client).value();
    ports.insert(connection.address.port);
    CHECK(connection.encrypted);
    CHECK(connection.commands.applied > 2 * tanks::Tanks::tick_rate);
    CHECK(connection.round_trip > 10ms);
  }
  CHECK(ports.size() == 2);

  for (const auto& client : clients) {
    CHECK(client.state() == ClientState::playing);
    CHECK(client.stats().snapshots > 2 * tanks::Tanks::snapshot_rate);
    CHECK(client.stats().corrections == 0);
    CHECK(client.entities().empty());
    CHECK(detail::to_words(client.player()) == detail::to_words(client.confirmed_player()));
  }
}

TEST_CASE_FIXTURE(SharedSocketsFixture,
                  "a client on a shared socket resumes after its neighbour has left") {
  join();
  const auto& staying = join();
  run(2s);
  clients.pop_front();

  machine.black_out_until(network.now() + away_timeout + 1s, LinkDirections::both);
  run(away_timeout + 5s);

  CHECK(staying.state() == ClientState::playing);
  CHECK(staying.stats().resumes == 1);
}

TEST_CASE_FIXTURE(SharedSocketsFixture, "what a client sends ahead of time leaves when it is due") {
  const auto theirs = host.open({.bind = {.port = 9}});
  const auto ours = sockets.open({});
  machine.set_link({});
  std::array<std::byte, secure::overhead_bytes> datagram{
      static_cast<std::byte>(secure::Type::data)};
  const auto wait = [&](Duration length) {
    network.advance_to(network.now() + length);
    sockets.sleep_until(sockets.now());
    network.advance_to(network.now());
  };
  const auto send = [&] { ours->send({host.address(9)}, datagram); };

  send();
  wait(1ms);
  theirs->send(theirs->receive().value().route, datagram);
  theirs->flush();
  wait(1ms);
  REQUIRE(ours->receive());
  REQUIRE_FALSE(ours->receive());

  sockets.run_ahead(sockets.now() + 20ms, [] { FAIL("a datagram is expected before then"); });
  const Time due = sockets.now() + 8ms;
  sockets.run_ahead(due, [&] {
    CHECK(sockets.now() == due);
    send();
  });
  wait(7ms);
  CHECK_FALSE(theirs->receive());
  wait(1ms);
  CHECK(theirs->receive());
}

TEST_CASE_FIXTURE(SharedSocketsFixture, "a shared socket carries nothing of protocol 1") {
  const auto& client = join(Encryption::off);
  run(6s);

  CHECK(client.state() == ClientState::ended);
  CHECK(server.stats().datagrams_received == 0);
}
