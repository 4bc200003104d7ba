#include "net/testing/scratch_folder.hpp"
#include "tickwire/replay.hpp"
#include "world/testing/test_game.hpp"

using namespace cubes;
using namespace cubes::testing;

namespace {

using Marks = std::vector<std::pair<MarkKind, std::string>>;

Marks marks_of(TestGameOptions options, const std::function<void(TestGame&)>& play) {
  const tickwire::testing::ScratchFolder folder;
  options.server.record_file = (folder.path / "game.replay").string();
  {
    TestGame game{options};
    play(game);
    game.run(1s);
  }

  const tickwire::Replay<Cubes> replay{options.server.record_file};
  Marks marks;
  for (const tickwire::ReplayMark& mark : replay.marks()) {
    marks.emplace_back(static_cast<MarkKind>(mark.kind), mark.text);
  }
  return marks;
}

}  // namespace

TEST_CASE("a replay marks the start of a match, each kill and the result") {
  const Marks marks =
      marks_of({.mode = Mode::arena, .match = {.score_limit = 1}}, [](TestGame& game) {
        const EntityId ada = game.join("Ada").client.id();
        const EntityId bo = game.join("Bo").client.id();
        for (const EntityId id : {ada, bo}) game.systems.context.profiles.at(id).match.ready = true;
        REQUIRE(game.match.run_until(10s, [&] { return game.rules.mission().match.underway(); }));
        game.systems.health.apply_hit(bo, {.damage = full_health, .attacker = ada});
      });

  CHECK(marks == Marks{{MarkKind::round_start, "Match 1 has begun. First kill wins!"},
                       {MarkKind::kill, "Ada killed Bo"},
                       {MarkKind::round_end, "Ada wins match 1"}});
}

TEST_CASE("a replay marks the first round of the mission, each death and the result") {
  constexpr int deaths_to_lose = 5;
  const Marks marks = marks_of({.mode = Mode::coop}, [](TestGame& game) {
    const EntityId ada = game.join("Ada").client.id();
    for (int i = 0; i < deaths_to_lose; ++i) {
      game.run(3100ms);
      game.systems.health.apply_hit(ada, {.damage = full_health});
    }
  });

  Marks expected{{MarkKind::round_start, "Round 1 has begun"}};
  expected.insert(expected.end(), deaths_to_lose, {MarkKind::kill, "Ada died"});
  expected.emplace_back(MarkKind::round_end, "The team is out of lives. Round 1 is lost");
  CHECK(marks == expected);
}
