#include "net/testing/dot_match.hpp"

namespace {

struct WatchedMatch : DotMatch {
  explicit WatchedMatch(Duration delay = {}, int max_spectators = 2)
      : DotMatch{
            {.server = {
                 .max_players = 2, .max_spectators = max_spectators, .spectator_delay = delay}}} {}

  Guest& spectate() { return join_with({.spectate = true}); }
};

std::vector<EntityId> ids_seen(const Guest& guest) {
  std::vector<EntityId> ids;
  for (const Sighting<Dot>& seen : guest.client.entities()) ids.push_back(seen.id);
  return ids;
}

}  // namespace

TEST_CASE("spectators are refused by default, past their limit, and by the game") {
  WatchedMatch closed{{}, 0};
  CHECK(closed.spectate().client.ending().text == "the server refused: it allows no spectators");

  WatchedMatch match;
  match.join();
  match.join();
  match.rules.closed = true;
  CHECK(match.spectate().client.ending().text == "the server refused: closed");
  match.rules.closed = false;
  CHECK(match.spectate().client.state() == ClientState::playing);
  CHECK(match.spectate().client.state() == ClientState::playing);
  CHECK(match.spectate().client.ending().text == "the server is full: its spectator limit is 2");
  CHECK(match.server.stats().players == 2);
  CHECK(match.server.stats().spectators == 2);
  CHECK(match.rules.spectators == match.world().clients_without_player());

  match.world().kick(match.rules.spectators[0], "");
  match.run(100ms);
  CHECK(match.rules.spectators.size() == 1);

  CHECK_THROWS_AS((WatchedMatch{6min}), UsageError);
  CHECK_THROWS_AS((WatchedMatch{{}, player_limit - 1}), UsageError);
}

TEST_CASE_FIXTURE(WatchedMatch, "a spectator has no body, and follows a player or flies freely") {
  Guest& ann = join();
  Guest& bob = join();
  const std::vector players{ann.client.id(), bob.client.id()};
  walker(bob).space = 1;
  world().set_detail(bob.client.id(), {"Bob"});
  world().set_detail(ann.client.id(), {"secret"}, Audience::owner);
  world().set_interest([](Seat, EntityId, const Dot&) { return Interest::hidden(); });
  Guest& watcher = spectate();
  run(500ms);

  CHECK(watcher.client.seats() == 0);
  CHECK(std::ranges::equal(watcher.client.players(), players));
  CHECK(watcher.client.detail(bob.client.id())->text == "Bob");
  CHECK(watcher.client.detail(ann.client.id(), Audience::owner) == nullptr);
  CHECK(watcher.client.status().value == 1000);
  CHECK(watcher.client.level().patch(home_patch)->value == initial_patch_value);
  CHECK(ids_seen(watcher) == std::vector{ann.client.id()});

  watcher.client.watch(bob.client.id());
  run(200ms);
  CHECK(ids_seen(watcher) == std::vector{bob.client.id()});

  const EntityId far = *world().spawn({3500, 3500});
  watcher.client.watch(Place{0, 3600, 3600});
  run(300ms);
  CHECK(ids_seen(watcher) == std::vector{far});
  CHECK(watcher.client.level().patch({0, 14, 14}));

  bob.client.leave();
  watcher.client.watch(EntityId{60'000});
  run(500ms);
  CHECK(ids_seen(watcher) == std::vector{far});
  CHECK(watcher.client.players().size() == 1);
}

TEST_CASE_FIXTURE(WatchedMatch,
                  "a detail for spectators replaces the viewers', and no player has it") {
  Guest& ann = join();
  Guest& watcher = spectate();
  const EntityId id = ann.client.id();
  world().set_detail(id, {"two aces"});
  run(200ms);
  REQUIRE(ann.client.detail(id) != nullptr);

  world().set_detail(id, {"two aces"}, Audience::spectators);
  run(200ms);
  CHECK(ann.client.detail(id) == nullptr);
  CHECK(watcher.client.detail(id)->text == "two aces");
  CHECK(watcher.client.detail(id, Audience::spectators)->text == "two aces");
}

TEST_CASE_FIXTURE(WatchedMatch, "a camera may move on every frame, and to the edge of the plane") {
  Guest& watcher = spectate();
  std::int32_t x = 0;
  run(20s, [&] { watcher.client.watch(Place{0, ++x, home}); });
  for (const std::int32_t edge : {INT32_MIN, INT32_MAX}) {
    watcher.client.watch(Place{255, edge, edge});
    run(300ms);
  }

  CHECK(watcher.client.state() == ClientState::playing);
  CHECK(watcher.client.send({"still allowed"}));
}

TEST_CASE("a delayed spectator learns nothing early, and gets only public messages") {
  WatchedMatch match{5s};
  Guest& ann = match.join();
  Guest& watcher = match.spectate();
  match.run(6s);

  const Tick changed = match.world().tick();
  match.walker(ann).x += 100;
  match.rules.score.value = 7;
  match.world().set_map({"the next round"});
  match.world().level().set_patch(home_patch, {1});
  match.world().set_detail(whole_world, {"goal"});
  match.world().broadcast({"to all"});
  match.world().send(match.client_id(ann), {"whisper"});
  match.world().send_to_spectators({"to the stands"});
  const auto changes_seen = [&](const Guest& guest) {
    return std::array{guest.client.entities().at(0).entity.x != home,
                      guest.client.status().value != 1000,
                      guest.client.level().patch(home_patch)->value == 1,
                      guest.client.detail(whole_world) != nullptr, !guest.heard.empty()};
  };

  match.run(3s);
  Guest& late = match.spectate();
  CHECK(late.client.level().map().text == "the plain");
  match.run(1800ms);
  for (const Guest* guest : {&watcher, &late}) CHECK(changes_seen(*guest) == std::array<bool, 5>{});
  CHECK(watcher.client.shown_tick() < changed);

  match.run(400ms);
  for (const Guest* guest : {&watcher, &late}) {
    CHECK(changes_seen(*guest) == std::array{true, true, true, true, true});
    CHECK(guest->heard == std::vector<Words>{{"to all"}, {"to the stands"}});
  }
  CHECK(watcher.client.shown_tick() == doctest::Approx(changed + 15).epsilon(0.04));
  CHECK(ann.heard == std::vector<Words>{{"to all"}, {"whisper"}});
}

TEST_CASE_FIXTURE(WatchedMatch, "a spectator keeps its viewpoint across a resume") {
  const EntityId far = *world().spawn({home + 9000, home});
  Guest& watcher = spectate();
  watcher.client.watch(far);
  run(500ms);
  watcher.set_link("loss 100%");
  run(15s);
  CHECK(server.stats().spectators == 0);
  watcher.set_link("lan");
  run(5s);

  CHECK(watcher.client.stats().resumes == 1);
  CHECK(ids_seen(watcher) == std::vector{far});
}
