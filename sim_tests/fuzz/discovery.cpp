// The fuzz target for LAN discovery: gives one datagram to a server's responder and to a search.
#include "net/discovery/datagrams.hpp"

#include "net/discovery/responder.hpp"
#include "net/netsim/virtual_network.hpp"
#include "net/testing/datagrams.hpp"
#include "sim_tests/fuzz/targets.hpp"
#include "tickwire/lan_search.hpp"
#include "world/shared/game.hpp"
#include "world/shared/text.hpp"

namespace fuzz {
namespace {

using namespace tickwire;

/// A search that has sent its first query to one server's port.
struct DiscoveryFixture {
  VirtualNetwork network{1};
  Machine& host = network.add_machine();
  std::unique_ptr<Socket> socket = host.open({.bind = {.port = default_port}});
  DiscoveryResponder responder{cubes::Cubes::name, {.name = "Zoë's world"}, host};
  LanSearch search{cubes::Cubes::name, {default_port}, network.add_machine()};
  Datagram query = socket->receive().value();
};

}  // namespace

bool feed_discovery(std::string_view input) {
  const Bytes bytes = std::as_bytes(std::span{input});
  DiscoveryFixture lan;

  const Bytes reply = lan.responder.answer({lan.query.route, bytes, lan.host.now()}, 3);
  check_invariant(reply.size() <= bytes.size(), "a reply is no larger than its query");
  check_invariant(reply.empty() || read_listing(reply), "a reply is a listing");

  lan.socket->send(lan.query.route, bytes);
  lan.search.update();
  for (const FoundServer& found : lan.search.servers()) {
    check_invariant(
        cubes::is_utf8(found.name) && found.name.find_first_of("\n\r\x1b") == found.name.npos,
        "a listed name is one line of UTF-8");
  }
  return !reply.empty() || !lan.search.servers().empty();
}

Seeds discovery_seeds() {
  DiscoveryFixture lan;
  return {text_of(lan.query), text_of({.bytes = lan.responder.answer(lan.query, 3)})};
}

}  // namespace fuzz
