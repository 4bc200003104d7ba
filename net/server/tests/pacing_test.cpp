// The pace of commands and snapshots under fast clocks, stalls and server overload.
#include "net/server/command_queue.hpp"
#include "net/testing/dot_match.hpp"

TEST_CASE("a client that sends commands twice as fast moves no faster") {
  DotMatch match{{.link = "delay 75ms loss 10%"}};
  Guest& honest = match.join();
  Guest& fast = match.join({}, 1'000'000);
  honest.held[0].dx = fast.held[0].dx = 1;

  match.run(5s);
  const int lead = match.walker(fast).x - match.walker(honest).x;
  match.run(20s);

  CHECK(fast.client.stats().commands_sent > honest.client.stats().commands_sent);
  CHECK(lead <= Dots::tick_rate + 10);
  CHECK(match.walker(fast).x - match.walker(honest).x <= Dots::tick_rate + 10);
}

TEST_CASE("the server's ticks do not drift") {
  DotMatch match;
  match.run(100s);
  CHECK(match.server.stats().tick == 6000);
}

TEST_CASE("a server stall drops no client, and latency returns to normal") {
  const Duration stall = [] {
    Duration length = 500ms;
    SUBCASE("for half a second") {}
    SUBCASE("for 5 s") {
      length = 5s;
    }
    SUBCASE("for 20 s") {
      length = 20s;
    }
    return length;
  }();
  DotMatch match{{.link = "wifi"}};
  Guest& guest = match.join();
  guest.controls = wander(1);
  match.run(2s);

  match.server_frozen = true;
  match.run(stall);
  match.server_frozen = false;
  match.run(10s);

  CHECK(guest.client.state() == ClientState::playing);
  CHECK(match.rules.departures.empty());
  CHECK(match.rules.away_calls == 0);
  CHECK(match.server.stats().commands.skipped == 0);
  CHECK(match.connection(guest).queued_commands <= 3);
  CHECK(guest.client.stats().corrections == 0);
  CHECK(guest.client.stats().interpolation_delay < 100ms);
}

TEST_CASE("a client whose process was stopped plays on") {
  DotMatch match{{.link = "wifi"}};
  Guest& guest = match.join();
  guest.controls = wander(1);
  match.run(2s);

  guest.frozen = true;
  SUBCASE("for 3 s") {
    match.run(3s);
  }
  SUBCASE("for 40 s") {
    match.run(40s);
  }
  guest.frozen = false;
  match.run(10s);

  CHECK(guest.client.state() == ClientState::playing);
  CHECK(guest.client.stats().resumes <= 1);
  CHECK(match.connection(guest).queued_commands <= 3);
  CHECK(guest.client.stats().interpolation_delay < 100ms);
  match.check_convergence();
}

TEST_CASE("a client that was stopped for longer than its player is kept is told so at once") {
  DotMatch match{{.link = "wifi"}};
  Guest& guest = match.join();

  guest.frozen = true;
  match.run(80s);
  guest.frozen = false;
  match.run(4s);

  REQUIRE(guest.client.state() == ClientState::ended);
  CHECK(guest.client.ending().reason == Ending::Reason::lost);
}

TEST_CASE("packets held for 250 ms and released cost no correction") {
  DotMatch match{{.link = "delay 10ms"}};
  Guest& guest = match.join();
  guest.controls = wander(1);

  for (int hold = 0; hold < 6; ++hold) {
    guest.machine.hold_until(match.network.now() + 250ms, LinkDirections::both);
    match.run(5s);
  }

  CHECK(guest.client.stats().corrections == 0);
  CHECK(match.server.stats().commands.skipped == 0);
}

TEST_CASE("after a second with no command, a player takes neutral steps") {
  DotMatch match;
  Guest& guest = match.join();
  match.run(1s);
  guest.frozen = true;
  match.run(100ms);
  const int before = match.rules.steps;

  match.run(800ms);
  CHECK(match.rules.steps == before);
  match.run(1200ms);
  CHECK(std::abs(match.rules.steps - before - 63) <= 4);
}

TEST_CASE("a long wait for the first command does not shorten the wait for the second") {
  CommandQueue queue{TickRate{60}};
  for (int tick = 0; tick < 90; ++tick) queue.plan_tick();
  queue.push({.number = 1}, 90);
  CHECK(queue.plan_tick().apply.size() == 1);

  for (int tick = 0; tick < 60; ++tick) CHECK_FALSE(queue.plan_tick().neutral_step);
  CHECK(queue.plan_tick().neutral_step);
}

TEST_CASE("without input copies, the reliable channel alone carries every command") {
  DotMatch match{{.link = "delay 30ms loss 10%"}};
  Guest& guest = match.join();
  guest.client.set_aids({.input_copies = false});
  guest.controls = wander(1);

  match.run(20s);
  match.check_convergence();

  CHECK(match.server.stats().commands.applied == guest.client.stats().commands_sent);
  CHECK(guest.client.stats().commands_sent > 1100);
}

TEST_CASE("an overloaded server sends fewer snapshots, keeps time, and recovers") {
  DotMatch match;
  for (unsigned seed = 0; seed < 8; ++seed) match.join().controls = wander(seed);

  // At the full rate, a tick's four snapshots take longer than the tick.
  std::uint64_t counted = match.server.stats().snapshots;
  match.rules.each_tick = [&](World<Dots>& /*world*/) {
    const std::uint64_t sent = match.server.stats().snapshots;
    match.network.advance_to(match.network.now() + 6ms * (sent - std::exchange(counted, sent)));
  };
  match.run(5s);
  const ServerStats before = match.server.stats();
  const std::uint64_t heard = match.guests[0].client.stats().snapshots;
  match.run(10s);
  const ServerStats after = match.server.stats();

  CHECK(after.snapshots_per_second < Dots::snapshot_rate);
  CHECK(after.shed_snapshots > before.shed_snapshots);
  CHECK(after.dropped_ticks == before.dropped_ticks);
  CHECK(match.guests[0].client.stats().snapshots - heard > 120);
  CHECK(match.rules.departures.empty());

  match.rules.each_tick = [](World<Dots>& /*world*/) {};
  match.run(5s);
  CHECK(match.server.stats().snapshots_per_second == Dots::snapshot_rate);
  match.check_convergence();
}

TEST_CASE("a server whose ticks take too long reports the snapshots that clients really get") {
  for (const Duration tick : {80ms, 100ms, 250ms}) {
    DotMatch match;
    for (int i = 0; i < 6; ++i) match.join();
    match.rules.each_tick = [&](World<Dots>& /*world*/) {
      match.network.advance_to(match.network.now() + tick);
    };
    match.run(15s);

    std::vector<std::uint64_t> before;
    before.reserve(match.guests.size());
    for (const Guest& guest : match.guests) before.push_back(guest.client.stats().snapshots);
    match.run(20s);

    const double reported = match.server.stats().snapshots_per_second;
    CHECK(reported == doctest::Approx(std::min(6.0, 1.0 * 1s / tick)).epsilon(0.2));
    for (std::size_t i = 0; i < before.size(); ++i) {
      const double got = (match.guests[i].client.stats().snapshots - before[i]) / 20.0;
      CHECK(got == doctest::Approx(reported).epsilon(0.2));
    }
  }
}

TEST_CASE("one long tick is not taken for an overload") {
  DotMatch match;
  match.join();
  match.rules.each_tick = [&](World<Dots>& world) {
    if (world.tick() == 60) match.network.advance_to(match.network.now() + 5s);
  };
  match.run(10s);

  CHECK(match.server.stats().dropped_ticks > 0);
  CHECK(match.server.stats().shed_snapshots == 0);
}

TEST_CASE("a client's messages and acknowledgements share its snapshot's datagram") {
  DotMatch match;
  Guest& guest = match.join();
  guest.controls = wander(1);
  match.run(2s);

  const ServerStats before = match.server.stats();
  for (int line = 0; line < 20; ++line) {
    REQUIRE(guest.client.send({"hello"}));
    match.run(117ms);
  }
  const ServerStats after = match.server.stats();

  CHECK(guest.heard.size() == 20);
  CHECK(after.datagrams_sent - before.datagrams_sent == after.snapshots - before.snapshots);
}
