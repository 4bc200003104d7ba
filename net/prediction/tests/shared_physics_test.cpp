// Shared physics from end to end, on the football example.
#include <doctest/doctest.h>

#include "football_rules.hpp"
#include "net/prediction/body_timeline.hpp"
#include "net/testing/match.hpp"

namespace football {
namespace {

using namespace std::chrono_literals;
using tickwire::EntityId;
using Player = tickwire::MatchClient<Football>;

float x_of(const std::vector<tickwire::Sighting<Marker>>& entities, EntityId id) {
  const auto found = std::ranges::find(entities, id, &tickwire::Sighting<Marker>::id);
  REQUIRE(found != entities.end());
  return found->entity.x;
}

struct ObservedRules final : FootballRules {
  void act(World& world, tickwire::Seat seat, const Keys&, const Footballer&) override {
    rewound.push_back(watched == EntityId{} ? 0 : x_of(world.rewound(seat), watched));
  }

  EntityId watched{};
  /// Its x, for each command in turn.
  std::vector<float> rewound;
};

struct FootballMatch {
  explicit FootballMatch(const tickwire::MatchOptions& options = {.link = "delay 75ms"})
      : match{rules, options} {
    match.run(2s);
  }

  static std::optional<Marker> seen(const Player& viewer, EntityId wanted) {
    for (const auto& [id, marker] : viewer.client.entities()) {
      if (id == wanted) return marker;
    }
    return std::nullopt;
  }

  static std::vector<EntityId> snowballs(const std::vector<tickwire::Sighting<Marker>>& entities) {
    std::vector<EntityId> ids;
    for (const auto& [id, marker] : entities) {
      if (marker.kind == Kind::snowball) ids.push_back(id);
    }
    return ids;
  }

  Footballer& on_server(const Player& player, int seat = 0) {
    return match.world().player(player.client.id(seat));
  }
  Disc ball() { return match.world().shared_body(rules.ball).value(); }
  float seen_ball_x() { return seen(ann, rules.ball).value().x; }

  void put(Player& player, float x, float y) {
    Footballer& state = on_server(player);
    state.x = x;
    state.y = y;
    ++state.warp;
    match.run(2s);
  }

  /// Calls `each` with the change in the drawn x of an entity, for every 1/60 s.
  void for_frames(tickwire::Duration length, EntityId id, const std::function<void(float)>& each) {
    for (float x = seen(ann, id).value().x; length > 0s; length -= 17ms) {
      match.tick();
      const float before = std::exchange(x, seen(ann, id).value().x);
      each(x - before);
    }
  }

  /// Between where Ann drew an entity for each command, and where `rewound` then had it.
  float largest_rewind_error(EntityId id, tickwire::Duration length) {
    rules.watched = id;
    std::map<std::size_t, float> drawn;
    ann.controls = [&](int) {
      drawn[ann.client.stats().commands_sent] = x_of(ann.client.entities(), id);
      return Keys{};
    };
    match.run(length);
    ann.controls = [](int) { return Keys{}; };
    match.run(200ms);
    rules.watched = {};

    float largest = 0;
    for (const auto& [index, x] : drawn) {
      largest = std::max(largest, std::abs(rules.rewound.at(index) - x));
    }
    return largest;
  }

  /// A snowball never slows down, and this one never melts.
  EntityId launch(float x, float y, float speed_x) {
    const EntityId id = match.world().spawn({}).value();
    match.world().set_shared_body(id, {x, y, speed_x, 0, Kind::snowball});
    return id;
  }

  ObservedRules rules;
  tickwire::testing::Match<Football> match;
  Player& ann = match.join({"Ann"});
};

TEST_CASE_FIXTURE(FootballMatch, "a lone player's kick shows at once, and is never corrected") {
  const auto corrections_before = ann.client.stats().corrections;
  int ball_corrections = 0;
  ann.held[0] = {.x = 1, .kick = true};

  REQUIRE(match.run_until(3s, [&] { return ann.client.predicted_body(rules.ball)->speed_x > 0; }));
  match.run(34ms);
  CHECK(seen_ball_x() > 0.2F);
  CHECK(ball().x == 0);

  match.run(3s, [&] { ball_corrections += std::ssize(ann.client.corrected_bodies()); });
  CHECK(ball().x > 15);
  CHECK(ball_corrections == 0);
  CHECK(ann.client.stats().corrections == corrections_before);
}

TEST_CASE_FIXTURE(FootballMatch, "a player pushes another with no correction of their own") {
  Player& bob = match.join({"Bob"});
  put(bob, -7, 0.2F);
  const auto before = ann.client.stats().corrections;

  ann.held[0] = {.x = 1};
  match.run(1s);

  CHECK(on_server(bob).x > -6.5F);
  CHECK(ann.client.stats().corrections == before);
}

TEST_CASE_FIXTURE(FootballMatch, "a wrongly predicted body eases to the server's state") {
  match.world().set_shared_body(rules.ball, {.x = 3, .kind = Kind::ball});
  float largest = 0;
  for_frames(500ms, rules.ball, [&](float moved) { largest = std::max(largest, moved); });

  CHECK(seen_ball_x() == 3);
  CHECK(largest < 0.6F);
}

TEST_CASE_FIXTURE(FootballMatch,
                  "a body that warps, or is within the tolerance, is no correction") {
  const auto is_corrected = [&](const Disc& disc) {
    match.world().set_shared_body(rules.ball, disc);
    const bool corrected =
        match.run_until(1s, [&] { return !ann.client.corrected_bodies().empty(); });
    match.run(500ms);
    CHECK(ann.client.predicted_body(rules.ball)->x == disc.x);
    return corrected;
  };

  CHECK_FALSE(is_corrected({.x = 0.005F, .kind = Kind::ball}));
  CHECK(is_corrected({.x = 0.05F, .kind = Kind::ball}));
  CHECK_FALSE(is_corrected({.x = 9, .kind = Kind::ball, .warp = 1}));
}

TEST_CASE_FIXTURE(FootballMatch, "a kick shows at once even while the ball's error is easing") {
  ann.held[0] = {.kick = true};
  match.world().set_shared_body(rules.ball, {.x = -4, .speed_x = -20, .kind = Kind::ball});

  REQUIRE(match.run_until(1s, [&] { return ann.client.predicted_body(rules.ball)->speed_x > 0; }));
  CHECK(seen_ball_x() < -7.5F);
}

TEST_CASE("a player's projectile appears at once, and stays one entity under loss") {
  FootballMatch game{{.link = "bad"}};
  game.put(game.ann, -30, 10);
  game.ann.script = {{.x = 1, .snowball = true}};
  game.match.run(20ms);

  const std::vector<EntityId> first = game.snowballs(game.ann.client.entities());
  REQUIRE(first.size() == 1);
  CHECK(game.snowballs(game.match.world().entities()).empty());

  // A new body moves from its second step.
  game.match.run(20ms);
  game.for_frames(1500ms, first[0], [&](float moved) {
    CHECK(moved > 0);
    CHECK(game.snowballs(game.ann.client.entities()) == first);
  });
  CHECK(game.snowballs(game.match.world().entities()) == first);
}

TEST_CASE_FIXTURE(FootballMatch, "a projectile that the server did not make is withdrawn") {
  on_server(ann).timer = 200;
  ann.script = {{.x = 1, .snowball = true}};
  match.run(20ms);
  CHECK(snowballs(ann.client.entities()).size() == 1);

  match.run(400ms, [&] { CHECK(snowballs(match.world().entities()).empty()); });
  CHECK(snowballs(ann.client.entities()).empty());
}

TEST_CASE_FIXTURE(FootballMatch, "a projectile that hits in the prediction does not come back") {
  Player& bob = match.join({"Bob"});
  put(bob, -1.5F, 10);
  put(ann, -10, 10);
  ann.script = {{.x = 1, .snowball = true}};
  match.run(20ms);

  REQUIRE(match.run_until(1s, [&] { return snowballs(ann.client.entities()).empty(); }));
  CHECK(snowballs(match.world().entities()).size() == 1);
  match.run(1s, [&] { CHECK(snowballs(ann.client.entities()).empty()); });
  CHECK(on_server(bob).x > 0);
}

TEST_CASE("a projectile that ends while it blends out of the set does not come back") {
  FootballMatch game{{.link = "delay 125ms"}};
  game.put(game.ann, -35, 10);
  game.ann.script = {{.x = 1, .snowball = true}};

  std::vector<bool> phases{false};
  game.match.run(4s, [&] {
    const bool drawn = !game.snowballs(game.ann.client.entities()).empty();
    if (drawn != phases.back()) phases.push_back(drawn);
  });
  CHECK(phases == std::vector{false, true, false});
}

TEST_CASE_FIXTURE(FootballMatch,
                  "prediction goes on after a stall, a resume and a dropped partner") {
  Player& bob = match.join({"Bob"});
  put(bob, -5, 5);
  ann.client.add_partner({"Amy"});
  match.run(1s);
  ann.client.drop_partner();
  match.server_frozen = true;
  match.run(2s);
  match.server_frozen = false;

  ann.set_link("loss 100%");
  match.run(14s);
  CHECK_FALSE(seen(bob, ann.client.id()));
  ann.set_link("delay 75ms");
  match.run(8s);

  REQUIRE(ann.client.stats().resumes == 1);
  CHECK(bob.client.predicted_body(ann.client.id()));
  ann.script = {{.y = -1, .snowball = true}};
  match.run(20ms);
  CHECK(snowballs(ann.client.entities()).size() == 1);
}

TEST_CASE("a player cannot be made a shared body, even while joining") {
  struct Mistaken final : FootballRules {
    Footballer join(World& world, tickwire::Seat seat, const Name&) override {
      CHECK_THROWS_AS(world.set_shared_body(seat.id, {}), std::logic_error);
      return {};
    }
  } rules;
  tickwire::Match match{rules};
  CHECK(match.join().client.seats() == 1);
}

struct NearDisc : Disc {
  static NearDisc read(Schema::Reader from) {
    if (from.getX() < -100) throw tickwire::BadMessage{"a distant body"};
    return {Disc::read(from)};
  }
};

/// A build of the game whose Body accepts less than its Player does.
struct StrictFootball : Football {
  static void move(Footballer&, const Keys&, const tickwire::Level<StrictFootball>&) {}

  struct SharedPhysics : Football::SharedPhysics {
    using Body = NearDisc;
    static std::optional<NearDisc> body_of(const Footballer& player) { return NearDisc{player}; }
    static void step(tickwire::SharedStep<NearDisc, Keys>&,
                     const tickwire::Level<StrictFootball>&) {}
  };
};

TEST_CASE("a client leaves a server whose Player holds an invalid Body, and can still draw") {
  struct Distant final : FootballRules {
    Pitch map() override { return {.half_length = 250}; }
  } rules;
  tickwire::Match<Football, StrictFootball> match{rules, {.link = "delay 75ms"}};
  const auto& client = match.join().client;
  match.world().player(client.id()).x = -200;
  match.run(1s);

  CHECK(client.ending().text == "the server sent a distant body");
  CHECK(client.body().x == -10);
}

// A faulty server can cause this, by giving an id to the partner and then to another entity.
TEST_CASE("a timeline steps a former local player, whose controls it was never sent") {
  const tickwire::detail::GameInfo game = tickwire::detail::describe<Football>();
  tickwire::detail::ClientGlue<Football> hooks{{}};
  tickwire::detail::LevelStorage<Pitch> patches{{}};
  auto words = tickwire::detail::to_words(Footballer{{.speed_x = 6}});

  tickwire::BodyTimeline timeline;
  timeline.set_players({tickwire::LocalPlayer{EntityId{4}, words}}, *game.physics);
  timeline.keep_only(EntityId{4});
  timeline.step({}, {game, hooks, patches});
  CHECK(tickwire::detail::from_words<Disc>(timeline.current().at(0).body).x > 0);
}

TEST_CASE_FIXTURE(FootballMatch, "both seats of a split screen predict their own projectiles") {
  ann.client.add_partner({"Amy"});
  match.run(1s);
  REQUIRE(ann.client.seats() == 2);

  ann.held = {Keys{.y = 1, .snowball = true}, Keys{.y = -1, .snowball = true}};
  match.run(40ms);
  const std::vector<EntityId> predicted = snowballs(ann.client.entities());
  match.run(250ms);

  CHECK(predicted.size() == 2);
  CHECK(snowballs(match.world().entities()) == predicted);
  CHECK(on_server(ann, 1).y < 0);
}

TEST_CASE_FIXTURE(FootballMatch, "a client is never sent the body of a hidden entity") {
  Player& bob = match.join({"Bob"});
  const EntityId id = bob.client.id();
  put(bob, 4, 0);
  CHECK(ann.client.confirmed_body(id));

  // Within the range of prediction, but in the fog.
  on_server(bob).x = 6;
  match.run(1s, [&] { CHECK(ann.client.confirmed_body(id).value_or(Disc{}).x < 5); });
  CHECK_FALSE(ann.client.predicted_body(id));
  CHECK_FALSE(seen(ann, id));
}

TEST_CASE_FIXTURE(FootballMatch, "a body blends into the predicted set, and out again") {
  constexpr float speed = 12;
  const EntityId id = launch(-40, 8, speed);
  match.run(400ms);

  std::vector<bool> phases{false};
  for_frames(5800ms, id, [&](float moved) {
    const bool predicted = ann.client.predicted_body(id).has_value();
    if (predicted != phases.back()) phases.push_back(predicted);
    CHECK(moved > 0.3F * speed / Football::tick_rate);
    CHECK(moved < 1.7F * speed / Football::tick_rate);
  });

  CHECK(phases == std::vector{false, true, false});
  CHECK(seen(ann, id)->x < match.world().shared_body(id)->x);
}

TEST_CASE_FIXTURE(FootballMatch, "past the limit, the furthest bodies are only interpolated") {
  std::vector<EntityId> ids;
  ids.reserve(200);
  for (int i = 0; i < 200; ++i) ids.push_back(launch(-10, 2 + static_cast<float>(i) / 16, 0.5F));
  match.run(3s);

  const auto is_predicted = [&](EntityId id) { return ann.client.predicted_body(id).has_value(); };
  CHECK(is_predicted(ids.front()));
  CHECK(std::ranges::count_if(ids, is_predicted) <= 16);
  CHECK(snowballs(ann.client.entities()) == ids);
  CHECK(ann.client.state() == tickwire::ClientState::playing);
}

TEST_CASE_FIXTURE(FootballMatch, "past the horizon the ball is interpolated, and play goes on") {
  ann.set_link("delay 420ms");
  match.run(4s);
  CHECK_FALSE(ann.client.predicted_body(rules.ball));

  ann.held[0] = {.x = 1};
  match.run(100ms);
  CHECK(ann.client.body().x > -10);
  CHECK(match.run_until(5s, [&] { return seen_ball_x() > 1; }));

  ann.set_link("delay 75ms");
  CHECK(match.run_until(10s, [&] { return ann.client.predicted_body(rules.ball).has_value(); }));
}

TEST_CASE_FIXTURE(FootballMatch, "rewound has a body where its client drew it, predicted or not") {
  for (const bool predicted : {true, false}) {
    CAPTURE(predicted);
    ann.client.set_aids({.shared_prediction = predicted});
    match.run(2s);
    const EntityId id = launch(-20, 10, 12);
    match.run(600ms);

    CHECK(largest_rewind_error(id, 500ms) < 0.02F);
    CHECK((match.world().shared_body(id)->x < seen(ann, id)->x) == predicted);
  }
}

TEST_CASE_FIXTURE(FootballMatch, "rewound follows a body that blends into the set and out again") {
  const EntityId id = launch(-40, 8, 12);
  match.run(400ms);
  // The two timelines are more than 2 m apart.
  CHECK(largest_rewind_error(id, 5500ms) < 0.45F);
}

TEST_CASE_FIXTURE(FootballMatch,
                  "a player takes one step a tick through a gap, and loses no press") {
  put(ann, -35, 10);
  ann.held[0] = {.x = 1};
  match.run(2s);
  const auto run_at_full_speed = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) {
      const float before = on_server(ann).x;
      match.tick();
      CHECK(on_server(ann).x - before == doctest::Approx(0.1).epsilon(0.002));
    }
  };

  // The press is among the first of the late commands, which the server merges to catch up.
  ann.set_link(
      {.up = tickwire::parse_link("loss 100%"), .down = tickwire::parse_link("delay 75ms")});
  ann.script = {{.x = 1}, {.x = 1, .snowball = true}};
  run_at_full_speed(24);
  ann.set_link("delay 75ms");
  run_at_full_speed(40);

  CHECK(snowballs(match.world().entities()).size() == 1);
  CHECK(match.server.stats().commands.starved_ticks > 15);
}

TEST_CASE_FIXTURE(FootballMatch, "a client whose clock runs fast moves no faster") {
  Player& bob = match.join({"Bob"}, 300'000);
  ann.held[0] = bob.held[0] = {.y = 1};
  match.run(1s);

  const float gap = on_server(bob).y - on_server(ann).y;
  match.run(2s);
  CHECK(on_server(bob).y - on_server(ann).y == doctest::Approx(gap).epsilon(0.02));
}

TEST_CASE("a spectator sees the server's ball, and predicts nothing") {
  FootballMatch game{{.link = "delay 75ms", .server = {.max_spectators = 1}}};
  Player& sam = game.match.join({"Sam"}, tickwire::ClientOptions{.spectate = true});
  game.ann.held[0] = {.x = 1, .kick = true};

  game.match.run(3s, [&] {
    CHECK(game.seen(sam, game.rules.ball).value_or(Marker{}).x <= game.ball().x);
    CHECK_FALSE(sam.client.predicted_body(game.rules.ball));
  });
  CHECK(game.seen(sam, game.rules.ball)->x > 5);
}

TEST_CASE_FIXTURE(FootballMatch, "a bot has a body, and a despawned body is gone for everyone") {
  const auto bot = match.world().add_bot({"Bot"}, [](tickwire::Seat) { return Keys{.x = -1}; });
  REQUIRE(match.run_until(3s, [&] { return ball().x < 0; }));
  CHECK(ann.client.predicted_body(bot->id));
  CHECK_THROWS_AS(match.world().set_shared_body(bot->id, {}), std::logic_error);

  const EntityId id = launch(-10, 5, 0);
  match.run(500ms);
  REQUIRE(ann.client.predicted_body(id));
  match.world().despawn(id);
  match.run(150ms);

  CHECK_FALSE(match.world().shared_body(id));
  CHECK_FALSE(seen(ann, id));
  CHECK_THROWS_AS(match.world().set_shared_body(id, {}), std::logic_error);
}

}  // namespace
}  // namespace football
