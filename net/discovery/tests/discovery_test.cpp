// LAN discovery: searches, replies, and the limits that keep both from being abused.
#include "net/discovery/datagrams.hpp"

#include <string>
#include <vector>

#include "net/base/random.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/forwarding_platform.hpp"
#include "tickwire/lan_search.hpp"

namespace {

using Packet = std::vector<std::byte>;

std::vector<FoundServer> search(DotMatch& match, std::string_view game = Dots::name,
                                const std::string& link = "lan") {
  Machine& machine = match.network.add_machine({.link = both_ways(parse_link(link))});
  LanSearch search{game, {default_port}, machine};
  REQUIRE(match.run_until(1510ms, [&] {
    search.update();
    return search.done();
  }));
  return search.servers();
}

/// Sends arbitrary datagrams to the server, from one address.
struct QuerySender {
  explicit QuerySender(DotMatch& own_match) : match{own_match} {}

  std::vector<Packet> replies_to(const std::vector<Packet>& datagrams) {
    for (const Packet& datagram : datagrams) socket->send({.remote = match.address()}, datagram);
    socket->flush();
    match.run(50ms);

    std::vector<Packet> replies;
    while (const auto reply = socket->receive()) {
      replies.emplace_back(reply->bytes.begin(), reply->bytes.end());
    }
    return replies;
  }

  DotMatch& match;
  std::unique_ptr<Socket> socket = match.network.add_machine().open({.busy = true});
};

/// Runs a search in which `answer` makes the replies of the only other machine.
std::vector<FoundServer> search_fake_server(const std::function<Listing(const Query&)>& answer) {
  VirtualNetwork network{1};
  const auto fake_server = network.add_machine().open({.bind = {.port = default_port}});
  LanSearch search{Dots::name, {default_port}, network.add_machine()};

  while (!search.done()) {
    network.advance_to(network.now() + 10ms);
    while (const auto query = fake_server->receive()) {
      fake_server->send(query->route, write_listing(answer(read_query(query->bytes).value())));
    }
    fake_server->flush();
    search.update();
  }
  return search.servers();
}

/// A machine whose broadcasts bring no reply.
struct FirewalledMachine : tickwire::testing::ForwardingPlatform {
  using ForwardingPlatform::ForwardingPlatform;

  [[nodiscard]] std::vector<Address> broadcast_addresses() const override { return {}; }
  [[nodiscard]] std::vector<Address> neighbours() const override { return table; }

  std::vector<Address> table;
};

}  // namespace

TEST_CASE("a search lists a server once, with its name, players, ping and password flag") {
  DotMatch match{{.server = {.max_players = 9, .name = "Zoë's game"}}};
  match.join();
  match.join();
  const std::vector<FoundServer> found = search(match, Dots::name, "delay 20ms");

  REQUIRE(found.size() == 1);
  CHECK(found[0].name == "Zoë's game");
  CHECK(found[0].address == match.address());
  CHECK(found[0].players == 2);
  CHECK(found[0].max_players == 9);
  CHECK(found[0].ping >= 40ms);
  CHECK(found[0].ping <= 57ms);
  CHECK(found[0].compatible);
  CHECK(!found[0].locked);

  DotMatch locked{{.server = {.password = "secret"}}};
  CHECK(search(locked).at(0).locked);
}

TEST_CASE("a server sends nothing until it gets a query for its own game") {
  DotMatch match;
  match.run(5s);

  CHECK(search(match, "tanks").empty());
  CHECK(match.host.up().sent == 0);
}

TEST_CASE("a search that is done sends nothing more") {
  VirtualNetwork network{1};
  Machine& machine = network.add_machine();
  LanSearch search{Dots::name, {7777, 7778}, machine};
  while (network.now() < 10s) {
    network.advance_to(network.now() + 10ms);
    search.update();
  }

  CHECK(search.done());
  CHECK(machine.up().sent == 4 * 2);
}

TEST_CASE("a search asks up to 96 neighbours directly, 32 in each round after the first") {
  for (const std::size_t others : {0, 95, 96}) {
    DotMatch match;
    Machine& machine = match.network.add_machine();
    FirewalledMachine firewalled{machine};
    while (firewalled.table.size() < others) {
      firewalled.table.push_back(match.network.add_machine().address(0));
    }
    firewalled.table.push_back({match.address().ip});

    LanSearch search{Dots::name, {default_port}, firewalled};
    REQUIRE(match.run_until(1510ms, [&] {
      search.update();
      return search.done();
    }));

    CHECK(search.servers().size() == (others < 96 ? 1 : 0));
    CHECK(machine.up().sent == (others == 0 ? 3 : 96));
  }
}

TEST_CASE("a reply is never larger than its query") {
  DotMatch match{
      {.server = {.max_players = 4000, .name = std::string(5000, 'x'), .password = "p"}}};
  QuerySender sender{match};
  Packet query = write_query({"dots", UINT64_MAX});

  const std::vector<Packet> replies = sender.replies_to({query});
  REQUIRE(replies.size() == 1);
  CHECK(replies[0].size() <= query.size());
  CHECK(read_listing(replies[0]).value().name == std::string(128, 'x'));

  // A query that lacks only one byte of padding gets no reply.
  query.pop_back();
  CHECK(sender.replies_to({query}).empty());

  // A listing gets no reply, or two servers could be tricked into answering each other for ever.
  Packet listing = replies[0];
  listing.resize(query_bytes);
  CHECK(sender.replies_to({listing}).empty());
}

TEST_CASE("a flood of queries gets few replies, and others still find the server") {
  DotMatch match;
  const std::vector<Packet> flood(200, write_query({"dots", 1}));

  CHECK(QuerySender{match}.replies_to(flood).size() == 20);
  CHECK(search(match).size() == 1);
}

TEST_CASE("malformed queries do not affect players") {
  DotMatch match;
  Guest& guest = match.join();
  guest.controls = wander(1);

  Random random{1};
  for (int sender = 0; sender < 20; ++sender) {
    std::vector<Packet> queries(20, write_query({"dots", 1}));
    for (Packet& query : queries)
      query[4 + random.below(24)] = static_cast<std::byte>(random.next());
    for (const Packet& reply : QuerySender{match}.replies_to(queries))
      CHECK(reply.size() <= query_bytes);
  }

  CHECK(guest.client.stats().corrections == 0);
  match.check_convergence();
}

TEST_CASE("a listed name is one short line of valid UTF-8") {
  const auto listed = [](const std::string& name) {
    return read_listing(write_listing({.name = name})).value().name;
  };

  CHECK(listed("a\nb\x1b[2J\xE2\x80\xAE") == "a b [2J ");
  CHECK(listed("a\xFF") == "a\uFFFD");
  CHECK(listed(std::string(127, 'x') + "é") == std::string(127, 'x'));
}

TEST_CASE("a search accepts only replies to its own queries, and one server per address") {
  CHECK(search_fake_server([](const Query& query) { return Listing{query.cookie + 100}; }).empty());

  const std::vector<FoundServer> found = search_fake_server([](const Query& query) {
    return Listing{.cookie = query.cookie, .server = query.cookie, .version = 999};
  });
  REQUIRE(found.size() == 1);
  CHECK(!found[0].compatible);
}
