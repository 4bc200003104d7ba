#include "net/wire/body_set.hpp"

#include <doctest/doctest.h>

#include "net/base/limits.hpp"
#include "net/base/random.hpp"

namespace tickwire::body_set_test {
namespace {

constexpr detail::PhysicsInfo physics{.body_words = 3, .controls_words = 2, .predicted_spawns = 4};

std::vector<std::byte> packed(const BodySet& set,
                              const std::function<void(wire::Bodies::Builder)>& change = {}) {
  Packer packer;
  auto snapshot = init_snapshot(packer, set, &physics);
  snapshot.setTick(1);
  if (change) change(snapshot.getBodies());
  const Bytes bytes = packer.finish();
  return {bytes.begin(), bytes.end()};
}

BodySet unpacked(Bytes bytes) {
  BodySet set;
  unpack<wire::Snapshot>(bytes, [&](wire::Snapshot::Reader snapshot) {
    set = read_body_set(snapshot.getBodies(), physics);
  });
  return set;
}

BodySet random_set(Random& random) {
  const auto word = [&] { return random.one_in(3) ? 0 : random.next() >> random.between(0, 63); };
  BodySet set;
  for (int id = 0, left = random.between(0, 16); left > 0; --left) {
    id += random.between(1, 4000);
    KnownBody known{static_cast<EntityId>(id), {word(), word(), word()}};
    for (int i = random.between(-4, 12); i > 0; --i) known.controls.push_back({word(), word()});
    set.bodies.push_back(known);
  }
  for (std::vector<EntityId>& ids : set.spawn_ids) {
    for (int i = random.between(0, 4); i > 0; --i) {
      ids.push_back(static_cast<EntityId>(random.between(1, 65535)));
    }
  }
  return set;
}

TEST_CASE("a set of bodies arrives unchanged, and within its estimated size") {
  Random random{7};
  const std::size_t envelope = packed({}).size();
  for (int i = 0; i < 500; ++i) {
    const BodySet set = random_set(random);
    const std::vector<std::byte> bytes = packed(set);
    CHECK(unpacked(bytes) == set);
    CHECK(bytes.size() <= envelope + packed_bytes(set, physics));
  }
}

TEST_CASE("a snapshot without bodies has every field but that one") {
  Packer packer;
  capnp::AnyStruct::Builder snapshot{init_snapshot(packer, {}, nullptr)};
  CHECK(snapshot.getDataSection().size() / sizeof(capnp::word) +
            snapshot.getPointerSection().size() ==
        capnp::sizeInWords<wire::Snapshot>() - 1);
}

TEST_CASE("a malformed set of bodies is refused") {
  const BodySet set{{{EntityId{1}, {1}, {{1}}}, {EntityId{2}, {2}}}};
  const auto check = [&](const char* fault, const std::function<void(wire::Bodies::Builder)>& how) {
    CHECK_THROWS_WITH_AS(unpacked(packed(set, how)), fault, BadMessage);
  };

  check("ids out of order", [](auto to) { to.setIds({2, 2}); });
  check("too many shared bodies", [](auto to) { to.initIds(max_predicted_bodies + 1); });
  check("the wrong number of control counts", [](auto to) { to.setControlCounts({1}); });
  check("too many controls for one player", [](auto to) { to.setControlCounts({13, 0}); });
  check("a list of records of unequal length", [](auto to) { to.setWords({1, 2, 3}); });
  check("too many ids for spawns", [](auto to) { to.initSpawnIds(max_predicted_spawns + 1); });
}

}  // namespace
}  // namespace tickwire::body_set_test
