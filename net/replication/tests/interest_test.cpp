// The game's own hook decides who sees what.
#include <algorithm>
#include <map>
#include <set>

#include "net/base/limits.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/udp_relay.hpp"
#include "net/wire/table.hpp"

namespace {

bool has(const Guest& guest, EntityId id) {
  return inspect(guest.client).newest_entities().find(id).has_value();
}

/// The hook gives each entity the Interest in `interests`, or the default one.
struct HookedMatch : DotMatch {
  HookedMatch() {
    world().set_interest([this](Seat /*viewer*/, EntityId id, const Dot& /*dot*/) {
      const auto found = interests.find(id);
      return found == interests.end() ? Interest{} : found->second;
    });
  }

  EntityId spawn_at(int distance, Interest interest, std::uint8_t space = 0) {
    const EntityId id = *world().spawn({static_cast<std::int16_t>(home + distance), home, space});
    interests[id] = interest;
    return id;
  }

  std::map<EntityId, Interest> interests;
};

/// Every byte that the server sends to a player in protocol 1, while an opponent is in range.
std::vector<std::byte> bytes_sent(Interest interest, std::uint64_t secret) {
  HookedMatch match;
  const EntityId opponent = match.spawn_at(10, interest);
  match.rules.each_tick = [&](World<Dots>& world) {
    const auto x = static_cast<std::int16_t>(home + world.tick() * secret % 500);
    world.set(opponent, {.x = x, .y = home, .noise = secret * world.tick()});
    world.set_detail(opponent, {std::string(secret, 's')});
  };

  std::vector<std::byte> sent;
  testing::UdpRelay relay{match.network, match.address()};
  relay.intercept = [&](const testing::UdpRelay::RelayedDatagram& datagram) {
    if (!datagram.to_server) sent.insert(sent.end(), datagram.bytes.begin(), datagram.bytes.end());
    relay.forward(datagram);
  };
  Guest& guest = match.guests.emplace_back(
      match.network.add_machine(),
      ClientOptions{.server = {relay.address()}, .encryption = Encryption::off}, Words{});
  guest.controls = wander(1);
  match.run(3s, [&] { relay.update(); });

  REQUIRE(guest.client.stats().snapshots > 80);
  return sent;
}

}  // namespace

TEST_CASE("the bytes on the wire do not depend on a hidden entity") {
  CHECK(bytes_sent(Interest::hidden(), 3) == bytes_sent(Interest::hidden(), 7));
  CHECK(bytes_sent(Interest::by_distance(), 3) != bytes_sent(Interest::by_distance(), 7));
}

TEST_CASE_FIXTURE(HookedMatch, "hiding and revealing take effect in the next snapshot") {
  const EntityId id = spawn_at(10, Interest::by_distance());
  Guest& guest = join();
  const auto await_snapshot = [&] {
    const std::uint64_t before = guest.client.stats().snapshots;
    REQUIRE(run_until(1s, [&] { return guest.client.stats().snapshots > before; }));
  };

  for (int round = 0; round < 20; ++round) {
    const bool hidden = round % 2 == 0;
    await_snapshot();
    interests[id] = hidden ? Interest::hidden() : Interest::by_distance();
    await_snapshot();
    CHECK(has(guest, id) == !hidden);
  }
}

TEST_CASE_FIXTURE(HookedMatch, "a weight scales the range, and `always` has none in its space") {
  const std::vector seen{
      spawn_at(990, Interest::by_distance()), spawn_at(1990, Interest::by_distance(2)),
      spawn_at(490, Interest::by_distance(0.5F)), spawn_at(30'000, Interest::always())};
  spawn_at(1010, Interest::by_distance());
  spawn_at(2010, Interest::by_distance(2));
  spawn_at(510, Interest::by_distance(0.5F));
  spawn_at(17'000, Interest::by_distance(1000));
  spawn_at(0, Interest::always(), 1);
  Guest& guest = join();
  run(1s);

  CHECK(inspect(guest.client).newest_entities().ids == seen);
  check_convergence();
}

TEST_CASE_FIXTURE(HookedMatch, "hidden entities take no place in a full view") {
  for (int i = 0; i < 300; ++i) spawn_at(1, Interest::hidden());
  for (int i = 0; i < 300; ++i) spawn_at(100 + i, Interest::by_distance());
  const EntityId ball = spawn_at(20'000, Interest::always());
  Guest& guest = join();
  run(2s);

  const std::vector<EntityId>& ids = inspect(guest.client).newest_entities().ids;
  CHECK(ids.size() == max_entities_in_view);
  CHECK(has(guest, ball));
  CHECK(interests.at(ids.front()).kind == Interest::Kind::by_distance);
}

TEST_CASE_FIXTURE(HookedMatch, "`rewound` leaves out what is hidden") {
  const EntityId seen = spawn_at(10, Interest::by_distance());
  spawn_at(10, Interest::hidden());
  Guest& guest = join();
  run(500ms);
  guest.held[0].look = true;
  run(200ms);

  REQUIRE(rules.rewinds.back().size() == 1);
  CHECK(rules.rewinds.back()[0].id == seen);
}

TEST_CASE_FIXTURE(HookedMatch, "`rewound` never shows where an entity went after it was hidden") {
  const EntityId id = spawn_at(10, Interest::by_distance());
  Guest& guest = join();
  SUBCASE("on a short path") {
    guest.set_link("delay 100ms");
  }
  SUBCASE("on a path that is longer than any rewind") {
    guest.set_link("delay 600ms");
  }
  guest.held[0].look = true;
  run(10s);

  rules.rewinds.clear();
  interests[id] = Interest::hidden();
  tick(2);
  world().set(id, {home + 500, home});
  run(2s);

  CHECK(rules.rewinds[10].size() == 1);
  CHECK(rules.rewinds.back().empty());
  for (const auto& rewind : rules.rewinds) {
    if (!rewind.empty()) CHECK(rewind[0].entity.x == home + 10);
  }
}

TEST_CASE_FIXTURE(HookedMatch, "`rewound` has at most 255 entities that have left the view") {
  std::vector<EntityId> ids(2 * max_entities_in_view);
  for (EntityId& id : ids) id = spawn_at(10, Interest::by_distance());
  Guest& guest = join();
  guest.set_link("delay 300ms");
  guest.held[0].look = true;
  run(10s);

  // The entities that are left take the places of the hidden ones, until all are hidden.
  for (const EntityId id : ids) {
    interests[id] = Interest::hidden();
    if (id == ids[max_entities_in_view - 1]) run(300ms);
  }
  run(100ms);
  CHECK(rules.rewinds.back().size() == max_entities_in_view);
}

TEST_CASE_FIXTURE(DotMatch, "each viewer has its own interest, and a client gets both seats'") {
  const EntityId key = *world().spawn({home, home});
  std::set<EntityId> allowed;
  world().set_interest([&](Seat viewer, EntityId id, const Dot& /*dot*/) {
    return id != key || allowed.contains(viewer.id) ? Interest{} : Interest::hidden();
  });
  Guest& pair = join();
  Guest& other = join();
  pair.client.add_partner({});
  run(500ms);
  CHECK_FALSE(has(pair, key));

  allowed = {pair.client.id(1)};
  run(100ms);
  CHECK(has(pair, key));
  CHECK_FALSE(has(other, key));

  world().set_interest(nullptr);
  run(500ms);
  CHECK(has(other, key));
}
