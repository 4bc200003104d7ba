#include "net/testing/dot_match.hpp"

namespace {

/// An entity whose x tells the tick, and a guest who now and then has the server rewind it.
struct Range {
  explicit Range(const testing::MatchOptions& options) : match{options} {
    const EntityId id = *match.world().spawn({});
    match.rules.each_tick = [this, id](World<Dots>& world) {
      world.set(id, {static_cast<std::int16_t>(world.tick()), home});
      if (present.size() < match.rules.looks.size()) present.push_back(world.tick());
    };
    match.run(10s);

    guest.controls = [this, tick = 0](int) mutable {
      if (++tick % 10 != 0 || saw.size() == 50) return Keys{};
      saw.push_back(guest.client.entities().at(0).entity.x);
      return Keys{.look = true};
    };
  }

  [[nodiscard]] int judged(std::size_t look) const {
    return match.rules.looks.at(look).at(0).entity.x;
  }

  DotMatch match;
  Guest& guest = match.join();
  std::vector<int> saw;
  std::vector<Tick> present;
};

}  // namespace

TEST_CASE("the server rewinds to what the client saw") {
  Range range{{.link = "bad"}};
  range.match.run(10s);

  for (std::size_t look = 0; look < 50; ++look) {
    CHECK(std::abs(range.judged(look) - range.saw[look]) <= 1);
    CHECK(range.present[look] - range.saw[look] >= 12);
  }
}

TEST_CASE("without lag compensation the server judges in the present") {
  Range range{{.link = "bad", .server = {.lag_compensation = false}}};
  range.match.run(10s);

  for (std::size_t look = 0; look < 50; ++look) {
    CHECK(range.present[look] - range.judged(look) == 1);
  }
}

TEST_CASE("a forged view time goes back no further than the link explains") {
  Range range{{.link = "delay 25ms"}};
  inspect(range.guest.client).lag_view(700ms);
  range.match.run(10s);

  for (std::size_t look = 10; look < 50; ++look) {
    CHECK(range.present[look] - range.saw[look] >= 42);
    CHECK(range.present[look] - range.judged(look) <= 12);
  }
}

TEST_CASE("no link earns a rewind of more than a second") {
  Range range{{.link = "delay 600ms"}};
  range.match.run(12s);

  for (std::size_t look = 0; look < 50; ++look) {
    CHECK(range.present[look] - range.saw[look] > 70);
    CHECK(range.present[look] - range.judged(look) == 61);
  }
}
