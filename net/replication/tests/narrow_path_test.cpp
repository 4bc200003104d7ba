// Play over a path with a small MTU.
#include "net/base/random.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/forwarding_platform.hpp"

namespace {

/// A machine behind a tunnel with IPv6's minimum MTU, which silently drops larger datagrams.
struct Tunnelled final : testing::ForwardingPlatform {
  using ForwardingPlatform::ForwardingPlatform;

  std::unique_ptr<Socket> open(const SocketOptions& options) override {
    SocketOptions narrow = options;
    narrow.max_datagram_bytes = 1280 - 48;
    return machine_.open(narrow);
  }
};

}  // namespace

TEST_CASE("on a path that drops datagrams over 1,232 bytes, a player joins a crowd and talks") {
  VirtualNetwork network{1};
  Machine& host = network.add_machine();
  Tunnelled server_end{host};
  Tunnelled client_end{network.add_machine()};
  DotRules rules;
  Server<Dots> server{rules, {}, server_end};

  Random random{1};
  std::vector<EntityId> crowd(250);
  for (EntityId& id : crowd) id = *server.world().spawn({home, home});
  rules.each_tick = [&](World<Dots>& world) {
    for (const EntityId id : crowd) world.set(id, {.x = home, .y = home, .noise = random.next()});
  };

  const Words longest{std::string(max_message_bytes - 9, 'x')};
  Client<Dots> client{{.server = {host.address(default_port)}}, longest, client_end};
  int heard = 0;
  for (int ms = 1; ms <= 6000; ++ms) {
    network.advance_to(ms * 1ms);
    server.update();
    client.update([](int) { return Keys{}; });
    if (ms % 1000 == 500) client.send(longest);
    if (client.receive() == longest) ++heard;
  }
  server.update();

  CHECK(heard == 6);
  CHECK(client.entities().size() == crowd.size());
  CHECK(client.stats().snapshots == server.stats().snapshots);
  CHECK(client.stats().bytes_received == server.stats().bytes_sent);
  CHECK(client.stats().bytes_sent == server.stats().bytes_received);
  CHECK(server.stats().bytes_sent / server.stats().datagrams_sent > 800);
}
