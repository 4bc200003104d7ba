// Snapshots: their rate and size, interest management, priorities and congestion control.
#include <map>

#include "net/testing/dot_match.hpp"
#include "net/transport/enet_validation.hpp"

namespace {

struct SnapshotSizeProbe final : ClientProbe {
  explicit SnapshotSizeProbe(Guest& guest) { inspect(guest.client).set_probe(this); }

  void command_made(CommandNumber /*number*/) override {}
  void corrected(double /*size*/) override {}
  void snapshot_received(const ReceivedSnapshot& snapshot) override {
    largest = std::max(largest, snapshot.bytes);
    latest = snapshot.bytes;
  }

  std::size_t largest = 0;
  std::size_t latest = 0;
};

/// A row of entities from `home` outwards, whose 64 bits of noise are random on every tick.
std::vector<EntityId> make_noisy_crowd(DotMatch& match, int count) {
  std::vector<EntityId> ids;
  ids.reserve(count);
  for (int i = 0; i < count; ++i) ids.push_back(*match.world().spawn({}));

  match.rules.each_tick = [ids, random = std::mt19937_64{1}](World<Dots>& world) mutable {
    for (std::size_t i = 0; i < ids.size(); ++i) {
      world.set(ids[i], {.x = static_cast<std::int16_t>(home + 2 * i + 1),
                         .y = static_cast<std::int16_t>(home + world.tick() / 2 % 2),
                         .noise = random()});
    }
  };
  return ids;
}

}  // namespace

TEST_CASE("64 clients each get 30 snapshots a second, half of them on each tick") {
  DotMatch match;
  for (int i = 0; i < 64; ++i) match.connect().controls = wander(i);
  match.run(1s);
  std::vector<std::uint64_t> before;
  before.reserve(match.guests.size());
  for (const Guest& guest : match.guests) before.push_back(guest.client.stats().snapshots);

  std::uint64_t sent = match.server.stats().snapshots;
  match.run(2s, [&] {
    const std::uint64_t now = match.server.stats().snapshots;
    CHECK(now - std::exchange(sent, now) <= 32);
  });

  for (std::size_t i = 0; i < 64; ++i) {
    CHECK(match.guests[i].client.stats().snapshots - before[i] == 60);
    CHECK(match.guests[i].client.stats().corrections == 0);
    CHECK(match.guests[i].client.entities().size() == 63);
  }
}

TEST_CASE("unchanged entities add no bytes to a snapshot") {
  DotMatch match;
  SnapshotSizeProbe sizes{match.join()};
  for (std::uint64_t i = 0; i < 200; ++i) match.world().spawn({home, home, 0, 0, ~i});
  match.run(2s);

  CHECK(match.guests[0].client.entities().size() == 200);
  CHECK(sizes.latest <= 32);
}

TEST_CASE_FIXTURE(JoinedMatch, "the view ends at its range, with hysteresis") {
  const EntityId id = *world().spawn({});
  const auto seen_at = [&](int distance) {
    world().set(id, {static_cast<std::int16_t>(home + distance), home});
    run(500ms);
    return !guest.client.entities().empty();
  };

  CHECK_FALSE(seen_at(1050));
  CHECK(seen_at(990));
  CHECK(seen_at(1050));
  CHECK_FALSE(seen_at(1200));
}

TEST_CASE("a crowd fits one datagram, the nearest come first, and none starves") {
  DotMatch match{{.link = "delay 20ms loss 2%"}};
  Guest& guest = match.join();
  SnapshotSizeProbe sizes{guest};
  const std::vector<EntityId> ids = make_noisy_crowd(match, 400);
  match.run(3s);

  std::map<EntityId, std::uint64_t> noise;
  std::map<EntityId, int> updates;
  for (int frame = 0; frame < 180; ++frame) {
    match.run(16'667us);
    for (const auto& [id, dot] : guest.client.entities()) {
      updates[id] += std::exchange(noise[id], dot.noise) != dot.noise ? 1 : 0;
    }
  }

  CHECK(sizes.largest <= max_unreliable_bytes(Protocol::encrypted));
  CHECK(sizes.largest > 900);
  REQUIRE(updates.size() == 255);
  CHECK(updates.rbegin()->first == ids[254]);
  CHECK(updates[ids[0]] > 2 * updates[ids[254]]);
  for (const auto& [id, count] : updates) CHECK(count >= 6);
  match.check_convergence();
}

TEST_CASE("a deferred entity never jumps backwards") {
  DotMatch match{{.link = "awful"}};
  Guest& guest = match.join();
  make_noisy_crowd(match, 250);
  const EntityId runner = *match.world().spawn({});
  match.rules.each_tick = [runner, crowd = match.rules.each_tick](World<Dots>& world) {
    crowd(world);
    world.set(runner, {home + 600, static_cast<std::int16_t>(home - 600 + world.tick()), 0, 0,
                       static_cast<std::uint64_t>(world.tick())});
  };
  match.run(3s);

  std::uint64_t newest = 0;
  for (int frame = 0; frame < 300; ++frame) {
    match.run(20ms);
    const auto seen = guest.client.entities();
    REQUIRE(seen.back().id == runner);
    CHECK(seen.back().entity.noise >= std::exchange(newest, seen.back().entity.noise));
  }
  CHECK(newest > 450);
}

TEST_CASE("entities that come and go under loss are rebuilt exactly") {
  for (unsigned seed = 1; seed <= 4; ++seed) {
    CAPTURE(seed);
    DotMatch match{{.link = "delay 100ms 80ms loss 30% duplicate 10%", .seed = seed}};
    match.join().controls = wander(seed);
    std::mt19937_64 random{seed};
    std::vector<EntityId> alive;
    const auto anywhere = [&] {
      return Dot{.x = static_cast<std::int16_t>(random() % 2400), .y = home, .noise = random()};
    };

    match.rules.each_tick = [&](World<Dots>& world) {
      for (int i = 0; i < 3; ++i) alive.push_back(*world.spawn(anywhere()));
      world.set(alive[random() % alive.size()], anywhere());
      while (alive.size() > 70 * seed) {
        std::swap(alive[random() % alive.size()], alive.back());
        world.despawn(alive.back());
        alive.pop_back();
      }
    };
    match.run(10s);

    match.check_convergence();
    CHECK(match.guests[0].client.state() == ClientState::playing);
  }
}

TEST_CASE("the status is the newest value") {
  DotMatch match{{.link = "bad"}};
  const Guest& guest = match.join();

  for (const std::uint64_t score : {5, 0, 1 << 20}) {
    match.rules.score = {score};
    match.run(500ms);
    CHECK(guest.client.status().value == score);
  }
}

TEST_CASE("an id is not reused while anything can still refer to its previous entity") {
  DotMatch match;
  const EntityId first = *match.world().spawn({});
  match.world().despawn(first);

  match.run(4s);
  CHECK(match.world().spawn({}) != first);
  match.run(2s);
  CHECK(match.world().spawn({}) == first);
}

TEST_CASE("a slow link gets smaller snapshots instead of a long queue") {
  DotMatch match;
  Guest& narrow = match.join();
  const Guest& wide = match.join();
  make_noisy_crowd(match, 64);
  narrow.set_link("delay 20ms rate 64kbit");
  match.run(15s);

  match.run(20s, [&] { REQUIRE(narrow.client.stats().round_trip < 500ms); });
  CHECK(match.connection(narrow).snapshot_budget_bytes < 300);
  CHECK(match.connection(wide).snapshot_budget_bytes == 1200);

  narrow.set_link("delay 20ms");
  match.run(30s);
  CHECK(match.connection(narrow).snapshot_budget_bytes == 1200);
}

TEST_CASE("neither loss nor a longer path shrinks the budget permanently") {
  DotMatch match{{.link = "wifi"}};
  Guest& guest = match.join();
  make_noisy_crowd(match, 64);
  match.run(3s);

  guest.set_link("delay 15ms 10ms loss 30%");
  match.run(10s, [&] { REQUIRE(match.connection(guest).snapshot_budget_bytes == 1200); });

  guest.set_link("awful");
  match.run(10s);
  CHECK(match.connection(guest).snapshot_budget_bytes == 1200);
}

TEST_CASE("a slow uplink is not saturated by command copies and resends") {
  DotMatch match{{.link = "delay 20ms"}};
  Guest& guest = match.join();
  guest.controls = wander(1);
  match.run(2s);

  guest.machine.set_link({parse_link("delay 20ms rate 32kbit"), parse_link("delay 20ms")});
  match.run(30s);
  match.run(20s, [&] { REQUIRE(guest.client.stats().round_trip < 1s); });
  CHECK(guest.client.stats().resumes == 0);
}

TEST_CASE("once a queue on the path has drained, the view catches up within seconds") {
  DotMatch match{{.link = "delay 20ms"}};
  Guest& guest = match.join();
  match.run(2s);
  guest.set_link("delay 400ms");
  match.run(3s);
  REQUIRE(guest.client.stats().interpolation_delay > 300ms);

  guest.set_link("delay 20ms");
  match.run(3500ms);
  CHECK(guest.client.stats().interpolation_delay < 100ms);
}

TEST_CASE("in a moving crowd only distant entities are updated less often, and all converge") {
  DotMatch match{{.link = "delay 20ms"}};
  Guest& guest = match.join();
  std::vector<EntityId> ids;
  while (ids.size() < 250) ids.push_back(match.world().spawn({home, home}).value());
  match.rules.each_tick = [&](World<Dots>& world) {
    Dot dot{.x = home, .y = static_cast<std::int16_t>(home + world.tick() % 7)};
    for (const EntityId id : ids) {
      dot.x += 3;
      world.set(id, dot);
    }
  };
  match.run(4s);

  int snapshots = 0;
  std::map<EntityId, int> updates;
  std::uint64_t seen = guest.client.stats().snapshots;
  match.run(3s, [&] {
    if (guest.client.stats().snapshots == seen) return;
    ++seen;
    ++snapshots;
    for (const EntityId id : ids) updates[id] += inspect(guest.client).in_newest_snapshot(id);
  });

  CHECK(updates[ids[31]] == snapshots);
  CHECK(updates[ids.back()] < snapshots / 2);
  for (const EntityId id : ids) REQUIRE(updates[id] >= snapshots / 8);
  match.check_convergence();
}

TEST_CASE_FIXTURE(
    JoinedMatch,
    "a path that becomes much longer has its full snapshot rate again within seconds") {
  run(3s);
  guest.set_link("delay 200ms 20ms");
  run(3s);

  const std::uint64_t before = server.stats().snapshots;
  run(5s);
  CHECK(server.stats().snapshots - before >= 145);
}
