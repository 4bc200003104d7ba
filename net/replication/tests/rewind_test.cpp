// Lag compensation: how far the server rewinds entities for a client's command.
#include "net/testing/dot_match.hpp"

namespace {

/// An entity whose x equals the tick, and a client that regularly makes the server rewind it.
struct RewindFixture {
  explicit RewindFixture(const testing::MatchOptions& options) : match{options} {
    const EntityId id = *match.world().spawn({});
    match.rules.each_tick = [this, id](World<Dots>& world) {
      world.set(id, {static_cast<std::int16_t>(world.tick()), home});
      if (server_ticks.size() < match.rules.rewinds.size()) server_ticks.push_back(world.tick());
    };
    match.run(10s);

    guest.controls = [this, tick = 0](int) mutable {
      if (++tick % 10 != 0 || shown_x.size() == 50) return Keys{};
      shown_x.push_back(guest.client.entities().at(0).entity.x);
      return Keys{.look = true};
    };
  }

  [[nodiscard]] int rewound_x(std::size_t look) const {
    return match.rules.rewinds.at(look).at(0).entity.x;
  }

  DotMatch match;
  Guest& guest = match.join();
  std::vector<int> shown_x;
  std::vector<Tick> server_ticks;
};

using Views = std::vector<std::vector<Sighting<Dot>>>;

/// Controls that make the server rewind on each of `count` ticks, and record what the client drew.
Client<Dots>::Controls look_and_record(Guest& guest, std::size_t count, Views& shown) {
  return [&guest, count, &shown](int /*seat*/) {
    if (shown.size() == count) return Keys{};
    shown.push_back(guest.client.entities());
    return Keys{.look = true};
  };
}

}  // namespace

TEST_CASE("the server rewinds to what the client saw") {
  RewindFixture fixture{{.link = "bad"}};
  fixture.match.run(10s);

  for (std::size_t look = 0; look < 50; ++look) {
    CHECK(std::abs(fixture.rewound_x(look) - fixture.shown_x[look]) <= 1);
    CHECK(fixture.server_ticks[look] - fixture.shown_x[look] >= 12);
  }
}

TEST_CASE("without lag compensation the server does not rewind") {
  RewindFixture fixture{{.link = "bad", .server = {.lag_compensation = false}}};
  fixture.match.run(10s);

  for (std::size_t look = 0; look < 50; ++look) {
    CHECK(fixture.server_ticks[look] - fixture.rewound_x(look) == 1);
  }
}

TEST_CASE("a forged view time rewinds no further than the measured latency allows") {
  RewindFixture fixture{{.link = "delay 25ms"}};
  inspect(fixture.guest.client).lag_view(700ms);
  fixture.match.run(10s);

  for (std::size_t look = 10; look < 50; ++look) {
    CHECK(fixture.server_ticks[look] - fixture.shown_x[look] >= 42);
    CHECK(fixture.server_ticks[look] - fixture.rewound_x(look) <= 12);
  }
}

TEST_CASE("a rewind is limited to one second, whatever the latency") {
  RewindFixture fixture{{.link = "delay 600ms"}};
  fixture.match.run(12s);

  for (std::size_t look = 0; look < 50; ++look) {
    CHECK(fixture.server_ticks[look] - fixture.shown_x[look] > 70);
    CHECK(fixture.server_ticks[look] - fixture.rewound_x(look) == 61);
  }
}

TEST_CASE("a rewind includes an entity that has left the view, while the client still draws it") {
  DotMatch match{{.link = "delay 100ms"}};
  const EntityId id = *match.world().spawn({home, home});
  Guest& guest = match.join();
  match.run(3s);
  match.rules.each_tick = [&, x = home](World<Dots>& world) mutable {
    x = static_cast<std::int16_t>(x + 25);
    world.set(id, {x, home});
  };
  match.run(500ms);

  Views shown;
  guest.controls = look_and_record(guest, 60, shown);
  match.run(2s);

  REQUIRE(match.rules.rewinds.size() == shown.size());
  REQUIRE(shown.front().size() == 1);
  REQUIRE(shown.back().empty());
  for (std::size_t look = 0; look < shown.size(); ++look) {
    const auto& rewound = match.rules.rewinds[look];
    REQUIRE(rewound.size() == shown[look].size());
    if (!rewound.empty()) CHECK(std::abs(rewound[0].entity.x - shown[look][0].entity.x) <= 1);
  }
}

TEST_CASE("in a crowd the server rewinds to the older samples that the client drew") {
  DotMatch match{{.server = {.max_players = 501}}};
  std::vector<EntityId> crowd(250);
  for (EntityId& id : crowd) id = *match.world().spawn({home, home});
  // Each dot turns round five times a second, which no extrapolation follows.
  match.rules.each_tick = [&](World<Dots>& world) {
    for (int i = 0; i < std::ssize(crowd); ++i) {
      const auto x = static_cast<std::int16_t>(home + 8 * std::abs((world.tick() + i) % 24 - 12));
      world.set(crowd[i], {x, static_cast<std::int16_t>(home + 3 * i)});
    }
  };
  Guest& guest = match.join();
  // On a large server a pulse carries two commands, and a snapshot may arrive between them.
  const auto make_large = [&] {
    for (int i = 0; i < 500; ++i) {
      const Seat bot = *match.world().add_bot({}, [](Seat /*seat*/) { return Keys{}; });
      match.tick();
      match.world().player(bot.id).space = 1;
    }
  };
  SUBCASE("on a small server") {}
  SUBCASE("on a large server") {
    make_large();
  }
  SUBCASE("on a large server, with snapshots a tick later") {
    make_large();
    match.run(200ms);
    guest.set_link({.up = parse_link("lan"), .down = parse_link("delay 18ms")});
  }
  match.run(3s);

  Views shown;
  guest.controls = look_and_record(guest, 30, shown);
  match.run(1s);

  REQUIRE(match.rules.rewinds.size() == shown.size());
  int misplaced = 0;
  for (std::size_t look = 0; look < shown.size(); ++look) {
    REQUIRE(shown[look].size() == crowd.size());
    for (std::size_t row = 0; row < crowd.size(); ++row) {
      const int error = match.rules.rewinds[look].at(row).entity.x - shown[look][row].entity.x;
      misplaced += std::abs(error) > 2 ? 1 : 0;
    }
  }
  CHECK(misplaced == 0);
}

TEST_CASE("a view time in the future rewinds a crowd no further than the present") {
  DotMatch match;
  std::vector<EntityId> crowd(250);
  for (EntityId& id : crowd) id = *match.world().spawn({home, home});
  const auto x_at = [](Tick tick) { return static_cast<std::int16_t>(home + 2 * tick); };
  match.rules.each_tick = [&](World<Dots>& world) {
    for (int i = 0; i < std::ssize(crowd); ++i) {
      world.set(crowd[i], {x_at(world.tick()), static_cast<std::int16_t>(home + 3 * i)});
    }
  };
  Guest& guest = match.join();
  inspect(guest.client).lag_view(-1s);
  match.run(2s);

  guest.script = {{.look = true}};
  REQUIRE(match.run_until(1s, [&] { return !match.rules.rewinds.empty(); }));
  REQUIRE(match.rules.rewinds[0].size() == crowd.size());
  for (const Sighting<Dot>& seen : match.rules.rewinds[0]) {
    CHECK(seen.entity.x <= x_at(match.world().tick()));
  }
}
