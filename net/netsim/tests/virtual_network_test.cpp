#include "net/netsim/virtual_network.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "net/netsim/shaped_socket.hpp"
#include "net/testing/datagrams.hpp"

using namespace tickwire;
using namespace std::chrono_literals;

namespace {

TwoWayLink both_ways(std::string_view words) {
  return {parse_link(words), parse_link(words)};
}

struct SocketPair {
  explicit SocketPair(const MachineOptions& options = {}, std::uint64_t seed = 1)
      : network{seed}, guest{network.add_machine(options)} {}

  void up(std::string_view text) { send_text(*client, {host.address(7777)}, text); }
  void down(std::string_view text) { send_text(*server, {client->address()}, text); }

  VirtualNetwork network;
  Machine& host = network.add_machine();
  Machine& guest;
  std::unique_ptr<Socket> server = host.open({.bind = {.port = 7777}, .busy = true});
  std::unique_ptr<Socket> client = guest.open({});
};

std::pair<Texts, Texts> delivered_on_awful_link(std::uint64_t seed, int sent_down) {
  SocketPair pair{{.link = both_ways("awful")}, seed};
  for (int i = 0; i < 100; ++i) {
    pair.up(std::to_string(i));
    if (i < sent_down) pair.down(std::to_string(i));
  }
  pair.network.advance_to(1s);
  return {drain(*pair.server), drain(*pair.client)};
}

}  // namespace

TEST_CASE("a datagram arrives at its exact time on the receiver's clock") {
  SocketPair pair{{.link = {parse_link("delay 10ms"), parse_link("delay 30ms")},
                   .clock_start = 5h,
                   .drift_ppm = 1000}};
  pair.up("up");
  pair.down("down");

  pair.network.advance_to(10ms - 1ns);
  CHECK_FALSE(pair.server->receive());
  pair.network.advance_to(1s);

  const Datagram request = pair.server->receive().value();
  CHECK(request.arrived == Time{1h + 10ms});
  CHECK(request.route == Route{pair.client->address(), pair.host.address(7777).ip});
  CHECK(pair.client->receive().value().arrived == Time{5h + 30ms + 30us});
}

TEST_CASE("true_time is when a drifting clock first reads a time") {
  for (const std::int64_t drift : {-300, 0, 170, 1'000'000}) {
    SocketPair pair{{.drift_ppm = drift}};
    for (const Duration later : {Duration{16'666'667}, Duration{49h + 1ns}}) {
      const Time local = Time{1h} + later;
      pair.network.advance_to(pair.guest.true_time(local) - 1ns);
      CHECK(pair.guest.now() < local);
      pair.network.advance_to(pair.guest.true_time(local));
      CHECK(pair.guest.now() >= local);
    }
  }
}

TEST_CASE("the same seed gives the same run, and each direction has its own generator") {
  const auto [up, down] = delivered_on_awful_link(7, 100);
  CHECK(delivered_on_awful_link(7, 100) == std::pair{up, down});
  CHECK(delivered_on_awful_link(7, 0).first == up);
  CHECK(delivered_on_awful_link(8, 100).first != up);
  CHECK(up != down);
}

TEST_CASE("a hold releases everything at its end and in order") {
  SocketPair pair{{.link = both_ways("delay 10ms")}};
  pair.up("in flight");
  pair.guest.hold_until(250ms, LinkDirections::both);
  pair.network.advance_to(240ms);
  pair.up("due at the very end");
  pair.down("down");

  pair.network.advance_to(249ms);
  CHECK(drain(*pair.server).empty());
  pair.network.advance_to(250ms);
  CHECK(drain(*pair.server) == Texts{"in flight", "due at the very end"});
  CHECK(drain(*pair.client) == Texts{"down"});
}

TEST_CASE("after a change of address, datagrams to the old one are lost") {
  SocketPair pair{{.link = both_ways("delay 10ms")}};
  const Address old = pair.client->address();
  pair.down("in flight");
  SUBCASE("port") {
    pair.guest.change_ports();
  }
  SUBCASE("ip") {
    pair.guest.change_ip();
  }
  send_text(*pair.server, {old}, "late");
  pair.up("hello");
  pair.network.advance_to(1s);

  const Route route = pair.server->receive().value().route;
  CHECK(route.remote != old);
  CHECK(route.remote == pair.guest.address(old.port));
  send_text(*pair.server, route, "welcome");
  pair.network.advance_to(2s);
  CHECK(drain(*pair.client) == Texts{"welcome"});
}

TEST_CASE("a simulated port is refused while it is in use") {
  SocketPair pair;
  CHECK_THROWS_WITH_AS(pair.host.open({.bind = {.port = 7777}}),
                       "port 7777 is in use; stop the other server or pass --port", Error);
  pair.server.reset();
  CHECK_NOTHROW(pair.host.open({.bind = {.port = 7777}}));
}

TEST_CASE(
    "a simulated socket that nobody reads has a bounded queue and skips oversized datagrams") {
  SocketPair pair;
  pair.down(std::string(1501, 'x'));
  for (int i = 0; i < 2000; ++i) pair.down("small");
  CHECK(drain(*pair.client) == Texts(640, "small"));
}

TEST_CASE("a server receives from 4000 machines in one tick and answers them all") {
  SocketPair pair;
  std::vector<std::unique_ptr<Socket>> clients;
  for (int i = 0; i < 4000; ++i) {
    clients.push_back(pair.network.add_machine({.link = both_ways("lan")}).open({}));
    send_text(*clients.back(), {pair.host.address(7777)}, std::to_string(i));
  }
  pair.network.advance_to(1ms);
  while (const auto datagram = pair.server->receive()) {
    pair.server->send(datagram->route, datagram->bytes);
  }
  pair.network.advance_to(2ms);

  for (int i = 0; i < 4000; ++i) REQUIRE(drain(*clients[i]) == Texts{std::to_string(i)});
  CHECK(pair.host.up().sent == 4000);
}

TEST_CASE("a shaped socket delays both directions, counting from a datagram's real arrival") {
  SocketPair pair;
  const auto shaped = shape(std::move(pair.client), pair.guest,
                            {parse_link("delay 10ms"), parse_link("delay 30ms")}, 1);
  send_text(*shaped, {pair.server->address()}, "up");
  send_text(*pair.server, {shaped->address()}, "down");
  shaped->flush();
  CHECK(drain(*pair.server).empty());
  CHECK(shaped->next_due() == Time{1h + 10ms});

  pair.network.advance_to(10ms);
  shaped->flush();
  CHECK(drain(*pair.server) == Texts{"up"});
  CHECK_FALSE(shaped->receive());
  CHECK(shaped->next_due() == Time{1h + 30ms});

  pair.network.advance_to(45ms);
  CHECK(shaped->receive().value().arrived == Time{1h + 30ms});
  CHECK_FALSE(shaped->next_due());
}

TEST_CASE("a shaped socket whose link becomes perfect sends at once and loses nothing in flight") {
  SocketPair pair;
  const auto shaped = shape(std::move(pair.client), pair.guest, both_ways("delay 10ms"), 1);
  send_text(*shaped, {pair.server->address()}, "slow");
  shaped->set_link({});
  send_text(*shaped, {pair.server->address()}, "quick");
  CHECK(drain(*pair.server) == Texts{"quick"});

  pair.network.advance_to(10ms);
  shaped->wait(pair.guest.now());
  CHECK(drain(*pair.server) == Texts{"slow"});
}
