// Players that the server runs itself.
#include "net/testing/dot_match.hpp"

namespace {

Keys walk_east(Seat /*seat*/) {
  return {.dx = 1};
}

}  // namespace

TEST_CASE_FIXTURE(JoinedMatch, "a bot joins, moves once a tick, is seen, and never times out") {
  const Seat bot = *world().add_bot({"Robo"}, walk_east);
  const Tick added = world().tick();
  run(1s);

  CHECK(rules.joined.back() == "Robo");
  CHECK(world().seats().back() == bot);
  CHECK(world().player(bot.id).x == home + world().tick() - added);
  CHECK(world().connection(bot.client)->bot);
  REQUIRE(guest.client.entities().size() == 1);
  CHECK(guest.client.entities()[0].id == bot.id);

  rules.each_tick = [](World<Dots>& world) { world.broadcast({std::string(200, 'x')}); };
  run(80s);
  CHECK(rules.away_calls == 0);
  CHECK(rules.departures.empty());

  world().kick(bot.client, "");
  run(100ms);
  CHECK(rules.departures == std::vector{Departure::kicked});
  CHECK_FALSE(world().is_player(bot.id));
}

TEST_CASE_FIXTURE(DotMatch, "a bot sees what a player in its place would be sent") {
  const EntityId near = *world().spawn({home, home});
  const EntityId hidden = *world().spawn({home, home});
  world().spawn({home + 5000, home});
  world().set_interest([&](Seat /*viewer*/, EntityId id, const Dot& /*dot*/) {
    return id == hidden ? Interest::hidden() : Interest{};
  });
  world().add_bot({}, [](Seat /*seat*/) { return Keys{.look = true}; });
  run(200ms);

  REQUIRE(rules.rewinds.back().size() == 1);
  CHECK(rules.rewinds.back()[0].id == near);
}

TEST_CASE("bots count towards the player limit from the moment that they are added") {
  DotMatch match{{.server = {.max_players = 2}}};
  CHECK(match.world().add_bot({}, walk_east));
  CHECK(match.world().add_bot({}, walk_east));
  CHECK_FALSE(match.world().add_bot({}, walk_east));

  CHECK(match.join().client.ending().reason == Ending::Reason::full);
}

TEST_CASE("a `join` that fills the server with bots leaves room for the joining player") {
  struct FillingRules : Rules<Dots> {
    Walker join(World<Dots>& world, Seat /*seat*/, const Words& /*hello*/) override {
      while (world.add_bot({}, walk_east)) {
      }
      return {};
    }
  } rules;
  testing::Match<Dots> match{rules, {.server = {.max_players = 4}}};
  match.join();
  match.run(100ms);

  CHECK(match.world().seats().size() == 4);
}

TEST_CASE_FIXTURE(DotMatch, "a hook may add bots, and kick one before it has joined") {
  world().add_bot({"first"}, [&](Seat /*seat*/) {
    if (const std::optional<Seat> added = world().add_bot({}, walk_east)) {
      if (world().tick() == 1) world().kick(added->client, "");
    }
    return Keys{};
  });
  run(2s);
  CHECK(world().seats().size() == 64);
  CHECK(rules.departures == std::vector{Departure::kicked});

  server.stop("");
  run(100ms);
  CHECK(server.stopped());
  CHECK(rules.departures.size() == rules.joined.size());
}
