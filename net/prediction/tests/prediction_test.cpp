// Prediction, reconciliation, error smoothing and interpolation, as a client shows them.
#include "net/testing/dot_match.hpp"

TEST_CASE("your own input shows within one client tick at 150 ms RTT and 10% loss") {
  DotMatch match{{.link = "delay 75ms loss 10%"}};
  Guest& guest = match.join();
  match.run(1s);

  guest.held[0].dx = 1;
  match.run(17ms);

  CHECK(guest.client.player().x > home);
  CHECK(match.walker(guest).x == home);
}

TEST_CASE("players who do not interact are never corrected, and all views converge") {
  for (const char* link :
       {"delay 75ms loss 10%", "awful", "wifi", "delay 40ms 30ms duplicate 20%"}) {
    CAPTURE(link);
    DotMatch match{{.link = link, .seed = 3}};
    for (int i = 0; i < 3; ++i) match.join({}, 150 * (i - 1)).controls = wander(i);

    match.run(20s);
    match.check_convergence();

    std::uint64_t sent = 0;
    for (const Guest& guest : match.guests) {
      CHECK(guest.client.stats().corrections == 0);
      CHECK(guest.client.stats().commands_sent >= 20 * 60 - 1);
      sent += guest.client.stats().commands_sent;
    }
    CHECK(match.server.stats().commands.applied == sent);
    CHECK(match.server.stats().commands.skipped == 0);
  }
}

TEST_CASE("a forced mismatch is counted as one correction, and reconciled") {
  DotMatch match{{.link = "delay 75ms loss 10%"}};
  Guest& guest = match.join();
  guest.controls = wander(1);
  match.run(2s);

  match.walker(guest).x += 300;
  match.run(2s);

  CHECK(guest.client.stats().corrections == 1);
  CHECK(guest.client.stats().warps == 0);
  match.check_convergence();
}

TEST_CASE_FIXTURE(JoinedMatch, "a correction is smoothed over about 100 ms") {
  run(1s);

  walker(guest).x += 300;
  REQUIRE(run_until(1s, [&] { return guest.client.player().x == home + 300; }));

  int shown = home;
  run(110ms, [&] {
    const int moved = guest.client.body().x - std::exchange(shown, guest.client.body().x);
    CHECK((moved >= 0 && moved <= 5));
  });
  CHECK(shown == home + 300);
}

TEST_CASE("a warp is not counted as a correction, and is not interpolated") {
  DotMatch match{{.link = "bad"}};
  Guest& mover = match.join();
  Guest& watcher = match.join();
  match.run(1s);

  match.walker(mover).x += 500;
  ++match.walker(mover).warp;
  match.run(2s, [&] {
    for (const int x : {mover.client.body().x, watcher.client.entities().at(0).entity.x}) {
      CHECK((x == home || x == home + 500));
    }
  });

  CHECK(mover.client.stats().warps == 1);
  CHECK(mover.client.stats().corrections == 0);
  CHECK(watcher.client.entities().at(0).entity.x == home + 500);
}

TEST_CASE("after a warp to another space, nothing of the old one is shown") {
  DotMatch match{{.link = "bad"}};
  Guest& mover = match.join();
  match.world().spawn({home, home, 0});
  match.world().spawn({home, home, 1});
  match.run(1s);

  match.walker(mover) = {.x = home, .y = home, .space = 1, .warp = 1};
  match.run(2s, [&] {
    for (const auto& seen : mover.client.entities()) {
      CHECK(seen.entity.space == mover.client.body().space);
    }
  });

  REQUIRE(mover.client.entities().size() == 1);
  CHECK(mover.client.entities()[0].entity.space == 1);
}

TEST_CASE("others move smoothly at 25% loss") {
  DotMatch match{{.link = "awful"}};
  Guest& watcher = match.join();
  const EntityId id = *match.world().spawn({});
  match.rules.each_tick = [&](World<Dots>& world) {
    world.set(id, {static_cast<std::int16_t>(home - 900 + world.tick()), home});
  };
  match.run(10s);

  int shown = watcher.client.entities().at(0).entity.x;
  int uneven = 0;
  for (int frame = 0; frame < 200; ++frame) {
    match.run(50ms);
    const int now = watcher.client.entities().at(0).entity.x;
    uneven += std::abs(now - std::exchange(shown, now) - 3) > 1 ? 1 : 0;
  }
  CHECK(uneven <= 2);
}

TEST_CASE("when snapshots stop, an entity is extrapolated briefly and then stays still") {
  DotMatch match;
  Guest& watcher = match.join();
  match.join().held[0].dx = 1;
  match.run(2s);
  const int last_sent = match.walker(match.guests[1]).x;

  watcher.set_link("loss 100%");
  match.run(500ms);
  const int held = watcher.client.entities().at(0).entity.x;
  match.run(400ms);

  CHECK((held > last_sent && held <= last_sent + 6));
  CHECK(watcher.client.entities().at(0).entity.x == held);
}

TEST_CASE("with prediction off, your player waits for the server") {
  DotMatch match{{.link = "delay 100ms"}};
  Guest& guest = match.join();
  guest.client.set_aids({.prediction = false});

  guest.held[0].dx = 1;
  match.run(190ms);
  CHECK(guest.client.body().x == home);
  match.run(200ms);
  CHECK(guest.client.body().x > home);
}

TEST_CASE("a partner is predicted on the same connection, even in another space") {
  DotMatch match{{.link = "bad"}};
  Guest& guest = match.join();
  guest.controls = wander(1);
  match.world().spawn({home, home, 0});
  match.world().spawn({home, home, 1});

  guest.client.add_partner({"partner"});
  REQUIRE(match.run_until(5s, [&] { return guest.client.seats() == 2; }));
  match.walker(guest, 1) = {.x = home, .y = home, .space = 1, .warp = 1};
  match.run(5s);

  CHECK(match.rules.joined.back() == "partner");
  CHECK(match.walker(guest, 1).trail != 0);
  CHECK(guest.client.entities().size() == 2);
  CHECK(guest.client.stats().corrections == 0);

  guest.client.drop_partner();
  CHECK(match.run_until(5s, [&] { return guest.client.seats() == 1; }));
  match.check_convergence();
}

TEST_CASE_FIXTURE(JoinedMatch, "the game is told of each correction once, and of no warp") {
  std::vector<Correction<Walker>> told;
  const auto collect = [&] {
    guest.update();
    told.insert(told.end(), guest.client.corrections().begin(), guest.client.corrections().end());
  };
  guest.frozen = true;

  walker(guest).x += 30;
  run(500ms, collect);
  walker(guest).x += 500;
  ++walker(guest).warp;
  run(500ms, collect);

  REQUIRE(told.size() == 1);
  CHECK(told[0].seat == 0);
  CHECK(told[0].predicted.x == home);
  CHECK(told[0].actual.x == home + 30);
  CHECK(told[0].size == 30);
}

TEST_CASE("the shown tick is the one at which the entities are drawn") {
  DotMatch match{{.link = "wifi"}};
  const EntityId clock = *match.world().spawn({0, home});
  match.rules.each_tick = [&](World<Dots>& world) {
    world.set(clock, {static_cast<std::int16_t>(500 + world.tick()), home});
  };
  Guest& guest = match.connect();
  CHECK(guest.client.shown_tick() == 0);
  match.run(8s);

  match.run(2s, [&] {
    const double drawn = guest.client.entities().at(0).entity.x - 500;
    CHECK(std::abs(guest.client.shown_tick() - drawn) < 1.01);
  });
}

TEST_CASE_FIXTURE(DotMatch, "asking for a player that does not exist says why") {
  Guest& guest = connect();
  CHECK_THROWS_WITH_AS((void)guest.client.player(), doctest::Contains("still connecting"),
                       std::out_of_range);
  run(1s);
  CHECK_THROWS_WITH_AS((void)guest.client.body(1), doctest::Contains("no seat 1"),
                       std::out_of_range);
  CHECK_THROWS_WITH_AS((void)world().player(*world().spawn({})),
                       doctest::Contains("entity 2 is not a player"), std::out_of_range);
}
