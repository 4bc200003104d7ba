// How the library treats a game's own code: it must not restrict it, or blame its errors on a peer.
#include <kj/debug.h>

#include "net/replication/entity_store.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/raw_peer.hpp"

namespace {

/// A message whose `read` calls a getter for each element, as an index loop does.
struct Letters {
  std::string text;

  using Schema = schema::Words;
  static Letters read(Schema::Reader from) {
    Letters letters;
    for (std::size_t i = 0; i < from.getText().size(); ++i) letters.text += from.getText()[i];
    return letters;
  }
};

struct ThrowingRules final : Rules<Dots> {
  std::optional<std::string> admit(World<Dots>& /*world*/, const Applicant& /*who*/,
                                   const Words& /*hello*/) override {
    KJ_REQUIRE(failing != "admit", "the game's own mistake");
    return std::nullopt;
  }
  Walker join(World<Dots>& /*world*/, Seat /*seat*/, const Words& /*hello*/) override {
    KJ_REQUIRE(failing != "join", "the game's own mistake");
    return {};
  }
  void hear(World<Dots>& /*world*/, ClientId /*client*/, const Words& /*words*/) override {
    KJ_FAIL_REQUIRE("the game's own mistake");
  }

  std::string failing;
};

}  // namespace

TEST_CASE("the largest message can be read with a getter for each element") {
  const std::string text(max_message_bytes - 16, 'x');
  const auto packet = testing::pack<wire::ToServer>(
      [&](auto to) { to.initRequest().template initAs<schema::Words>().setText(text); });

  unpack<wire::ToServer>(packet, [&](wire::ToServer::Reader message) {
    CHECK((detail::from_payload<Letters>(within_size_limit(message.getRequest())).text == text));
  });
}

TEST_CASE("a list of a billion empty elements is still refused") {
  const auto packet = testing::pack<wire::ToServer>([&](auto to) {
    auto pointers = to.initRequest().initAsAnyStruct(0, 2).getPointerSection();
    pointers[1].template initAs<capnp::List<capnp::Void>>(1 << 28);
  });

  const auto read = [](wire::ToServer::Reader message) {
    detail::from_payload<Letters>(message.getRequest());
  };
  CHECK_THROWS_AS(unpack<wire::ToServer>(packet, read), BadMessage);
}

TEST_CASE("a kj::Exception from a hook propagates out of update, like any other") {
  for (const char* hook : {"admit", "join", "hear"}) {
    ThrowingRules rules;
    rules.failing = hook;
    testing::Match<Dots> match{rules};
    const auto play = [&] {
      match.join().client.send({"hello"});
      match.run(1s);
    };
    CHECK_THROWS_AS(play(), kj::Exception);
    CHECK(match.server.stats().refusals.bad_message == 0);
  }
}

TEST_CASE("the entity history frees removed entities and keeps the past of the others") {
  EntityStore store{2, TickRate{60}};
  std::vector<EntityId> survivors;
  std::vector<EntityId> released;
  for (int i = 0; i < 20'000; ++i)
    (i % 200 == 0 ? survivors : released).push_back(*store.reserve());
  for (const EntityId id : released) store.set(id, std::array<detail::Word, 2>{7, 7}, {}, 0);

  for (Tick tick = 1; tick <= 300; ++tick) {
    for (const EntityId id : survivors) {
      store.set(id, std::array{static_cast<detail::Word>(id), static_cast<detail::Word>(tick)}, {},
                0);
    }
    if (tick == 280) std::ranges::for_each(released, [&](EntityId id) { store.release(id); });
    store.record(tick);
  }

  CHECK(store.history_bytes() < 2 * 256 * survivors.size() * 2 * sizeof(detail::Word));
  for (const EntityId id : survivors) {
    CHECK(store.recorded(id, 100)[0] == static_cast<detail::Word>(id));
    CHECK(store.recorded(id, 100)[1] == 200);
    CHECK(store.at(id, 250 * view_time_per_tick)->from[1] == 250);
  }
}

TEST_CASE("a correction is not smoothed across a warp that only one prediction has made") {
  const auto before = detail::to_words(Walker{.x = 100});
  const auto after = detail::to_words(Walker{.x = 900, .warp = 1});
  const Fraction half{Fraction::whole / 2};

  for (const auto& [wrong, right] : {std::pair{before, after}, {after, before}}) {
    const std::array<detail::PredictionLayer, 2> prediction_layers{
        {{wrong, wrong, half}, {right, right, half, half}}};
    CHECK(detail::blend_layers<Dots, Dots::Player>(prediction_layers, Dots::body).x ==
          detail::from_words<Walker>(right).x);
  }
}

TEST_CASE("a second seat next to the first does not reduce the entities in view") {
  for (const std::size_t dots : {200, 300}) {
    DotMatch match;
    Guest& guest = match.join();
    for (std::size_t i = 0; i < dots; ++i) {
      match.world().spawn({.x = static_cast<std::int16_t>(home + i), .y = home});
    }
    guest.client.add_partner({});
    match.run(3s);

    REQUIRE(guest.client.seats() == 2);
    CHECK(guest.client.entities().size() == std::min<std::size_t>(dots, 255));
  }
}
