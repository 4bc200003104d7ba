#include "net/testing/dot_match.hpp"

namespace {

std::string text_of(const Guest& guest, EntityId id, Audience audience = Audience::viewers) {
  const Words* const value = guest.client.detail(id, audience);
  return value == nullptr ? "(none)" : value->text;
}

/// Text that packing cannot shorten.
Words numbered(int number, std::size_t bytes) {
  return {std::to_string(number) + std::string(bytes, '.')};
}

}  // namespace

TEST_CASE("a late joiner gets the details of the world and of what it sees") {
  DotMatch match{{.link = "awful"}};
  const EntityId near = *match.world().spawn({home, home});
  const EntityId far = *match.world().spawn({home + 5000, home});
  match.world().set_detail(whole_world, {"round 1"});
  match.world().set_detail(whole_world, {"round 2"});
  match.world().set_detail(near, {"a chest"});
  match.world().set_detail(far, {"a tower"});
  match.run(1s);

  Guest& guest = match.join();
  match.run(3s);
  CHECK(text_of(guest, whole_world) == "round 2");
  CHECK(text_of(guest, near) == "a chest");
  CHECK(text_of(guest, far) == "(none)");

  match.walker(guest).x += 5000;
  match.run(5s);
  CHECK(text_of(guest, near) == "(none)");
  CHECK(text_of(guest, far) == "a tower");
}

TEST_CASE_FIXTURE(JoinedMatch, "only its owner gets a player's private detail") {
  Guest& other = join();
  const EntityId id = guest.client.id();
  world().set_detail(id, {"Ann"});
  world().set_detail(id, {"3 keys"}, Audience::owner);
  run(200ms);

  CHECK(text_of(guest, id) == "Ann");
  CHECK(text_of(guest, id, Audience::owner) == "3 keys");
  CHECK(text_of(other, id) == "Ann");
  CHECK(text_of(other, id, Audience::owner) == "(none)");

  world().clear_detail(id, Audience::owner);
  run(200ms);
  CHECK(text_of(guest, id) == "Ann");
  CHECK(text_of(guest, id, Audience::owner) == "(none)");
}

TEST_CASE_FIXTURE(JoinedMatch, "a detail lasts while its entity is drawn, and not into a new one") {
  const EntityId id = *world().spawn({home, home});
  world().set_detail(id, {"old"});
  run(500ms);
  world().despawn(id);
  run(6s, [&] {
    if (!guest.client.entities().empty()) CHECK(text_of(guest, id) == "old");
  });

  REQUIRE(world().spawn({home, home}) == id);
  run(500ms);
  CHECK(text_of(guest, id) == "(none)");
}

TEST_CASE_FIXTURE(JoinedMatch, "setting a detail to the value that it has sends nothing") {
  run(2s);
  const std::uint64_t before = guest.client.stats().bytes_received;
  rules.each_tick = [](World<Dots>& world) { world.set_detail(whole_world, numbered(0, 5000)); };
  run(3s);

  CHECK(text_of(guest, whole_world) == numbered(0, 5000).text);
  CHECK(guest.client.stats().bytes_received - before < 2 * 5000 + 3 * 3000);
}

TEST_CASE("details that change faster than a link carries skip to the latest, and starve none") {
  DotMatch match{{.link = "delay 30ms rate 200kbit"}};
  Guest& guest = match.join();
  std::vector<EntityId> ids(20);
  for (EntityId& id : ids) id = *match.world().spawn({home, home});
  int version = 0;
  match.rules.each_tick = [&](World<Dots>& world) {
    ++version;
    for (const EntityId id : ids) world.set_detail(id, numbered(version, 500));
  };

  match.run(20s, [&] { REQUIRE(match.connection(guest).backlog_bytes < 20'000); });
  for (const EntityId id : ids)
    CHECK(std::stoi(text_of(guest, id)) > version - 5 * Dots::tick_rate);

  match.rules.each_tick = [](World<Dots>& /*world*/) {};
  match.run(5s);
  for (const EntityId id : ids) CHECK(text_of(guest, id) == numbered(version, 500).text);
}

TEST_CASE_FIXTURE(JoinedMatch, "a detail that changed during an outage arrives after the resume") {
  world().set_detail(whole_world, {"before"});
  guest.set_link("loss 100%");
  run(5s);
  world().set_detail(whole_world, {"during"});
  run(10s);
  guest.set_link("lan");
  run(5s);

  CHECK(guest.client.stats().resumes == 1);
  CHECK(text_of(guest, whole_world) == "during");
}

TEST_CASE_FIXTURE(JoinedMatch, "a detail has a size limit, and needs its entity") {
  world().set_detail(whole_world, numbered(0, max_message_bytes - 20));
  CHECK_THROWS_AS(world().set_detail(whole_world, numbered(0, max_message_bytes)),
                  std::length_error);
  CHECK_THROWS_WITH(world().set_detail(EntityId{99}, {}), "there is no entity 99");
  run(2s);

  CHECK(text_of(guest, whole_world) == numbered(0, max_message_bytes - 20).text);
}
