// Tests that each behaviour does what its description says, in the real game.
#include <doctest/doctest.h>

#include <map>
#include <set>

#include "client/bots/client_view.hpp"
#include "client/bots/cube_crew.hpp"
#include "world/bots/tactic.hpp"
#include "world/rules/rules.hpp"

using namespace bots;
using namespace cubes;
using namespace std::chrono_literals;
using tickwire::Scenario;

namespace {

struct TickSample {
  Player self;
  Input input;
  int in_view = 0;
};

/// Runs six bots, and returns each one's samples, one for every tick.
std::map<int, std::vector<TickSample>> record_ticks(BehaviourKind behaviour, int size,
                                                    tickwire::Duration length) {
  std::map<int, std::vector<TickSample>> tracks;
  std::map<int, std::unique_ptr<Tactic>> tactics;
  const auto play = [&](Client& client, const tickwire::Role& role) {
    auto& tactic = tactics[role.index];
    if (!tactic) tactic = make_tactic(behaviour, role.seed);

    const Player self = client.player();
    const Input input = tactic->next(ClientView{client}, self);
    tracks[role.index].push_back({self, input, static_cast<int>(client.entities().size())});
    return input;
  };

  CubeRules rules{{.mode = Mode::sandbox, .size = size}};
  tickwire::simulate<Cubes>(Scenario{.length = length, .groups = {{.clients = 6}}}, rules, play);
  REQUIRE(tracks.size() == 6);
  return tracks;
}

tickwire::Report run(const Scenario& scenario, Mode mode, BotProfile profile = {}) {
  CubeRules rules{{.mode = mode}};
  CubeCrew crew{std::move(profile)};
  return simulate(scenario, rules, crew);
}

Scenario::Group group(int clients, const std::string& behaviour) {
  return {.clients = clients, .behaviour = {behaviour}};
}

}  // namespace

TEST_CASE("walkers cover the land, keep moving, turn every 1 to 3 s and take no gate") {
  constexpr int size = 48;
  std::set<Tile> regions;

  for (const auto& [index, track] : record_ticks(BehaviourKind::walk, size, 120s)) {
    int moving = 0;
    int running = 0;
    int jumping = 0;
    int turns = 0;
    for (std::size_t i = 1; i < track.size(); ++i) {
      const auto& [self, input, in_view] = track[i];
      moving += self.at != track[i - 1].self.at;
      running += input.run;
      jumping += input.jump;
      // Ignore the many small turns that steer around a gate.
      turns +=
          std::abs(turn_between(track[i - 1].input.heading, input.heading)) >= quarter_turn / 4;
      regions.insert({tile_at(self.at).x * 4 / size, tile_at(self.at).z * 4 / size});
    }

    CHECK(moving >= 0.9 * track.size());
    CHECK((running > 0.1 * track.size() && running < 0.9 * track.size()));
    CHECK(jumping > 0);
    CHECK((turns >= 40 && turns <= 120));
    CHECK(track.back().self.warp == track.front().self.warp);
  }
  CHECK(regions.size() == 16);
}

TEST_CASE("a crowd stays in sight of each other and out of the gate, on any land") {
  for (const int size : {min_size, default_size}) {
    for (const auto& [index, track] : record_ticks(BehaviourKind::crowd, size, 60s)) {
      const auto settled_in = std::span{track}.subspan(Cubes::tick_rate);
      CHECK(std::ranges::min(settled_in, {}, &TickSample::in_view).in_view == 5);
      CHECK(track.back().self.warp == track.front().self.warp);
    }
  }
}

TEST_CASE("each of N walking bots sends a chat line every max(10, N) seconds") {
  const auto lines = [](int clients, tickwire::Duration length) {
    const Scenario scenario{.length = length, .groups = {group(clients, "walk")}};
    return run(scenario, Mode::sandbox).number("chat.delivered").value() / clients;
  };

  CHECK(lines(2, 200s) == doctest::Approx(40).epsilon(0.15));
  CHECK(lines(20, 40s) == doctest::Approx(40).epsilon(0.15));
}

TEST_CASE("idle bots send only their greeting, which is matched as the server cleans it") {
  const Scenario scenario{.length = 15s, .groups = {group(1, "idle")}};
  const tickwire::Report report = run(scenario, Mode::sandbox, {.greeting = " good\tday "});

  CHECK(report.number("chat.expected") == 1);
  CHECK(report.number("chat.delivered") == 1);
}

TEST_CASE("a line still in flight when the run ends is not counted as lost") {
  const Scenario::Group far{
      .clients = 1, .link = {.up = tickwire::parse_link("delay 400ms")}, .behaviour = {"idle"}};
  int in_flight_at_end = 0;

  for (tickwire::Duration length = 500ms; length < 3s; length += 250ms) {
    const auto report = run({.length = length, .groups = {far}}, Mode::sandbox, {.greeting = "hi"});
    CHECK(report.number("chat.delivered") == report.number("chat.expected"));
    in_flight_at_end += report.number("chat.expected") == 1 && !report.number("chat.delay_ms.max");
  }
  CHECK(in_flight_at_end > 0);
}

TEST_CASE("every shot at a target that stands still is confirmed, and none is void") {
  const Scenario scenario{.length = 30s, .groups = {group(1, "duel"), group(1, "idle")}};
  const tickwire::Report report = run(scenario, Mode::sandbox);

  CHECK(report.number("shots.aimed") >= 10);
  CHECK(report.number("shots.hit") == report.number("shots.aimed"));
  CHECK(report.number("shots.void") == 0);
}

TEST_CASE("a single play bot shoots, digs, collects pickups, chats and warps") {
  const tickwire::Report alone = run({.length = 120s, .groups = {group(1, "play")}}, Mode::coop);

  for (const std::string key :
       {"shots.hit", "ground.edits", "pickups.taken", "chat.delivered", "prediction.warps"}) {
    CHECK_MESSAGE(alone.number(key) > 0, key);
  }
}

TEST_CASE("a round won by four bots counts once") {
  CubeRules rules{{.size = 48}};
  CubeCrew crew;
  const auto until_round_2 = [&rules](tickwire::Duration time) {
    return time < 1s || rules.mission().round < 2;
  };
  const tickwire::Report team = simulate({.length = 600s, .groups = {group(4, "play")}}, rules,
                                         crew, {.keep_going = until_round_2});

  CHECK(team.number("mission.won") == 1);
  CHECK(team.number("mission.lost") == 0);
}

TEST_CASE("a match played by four bots counts once") {
  CubeRules rules{{.mode = Mode::arena, .size = 48, .match = {.score_limit = 2}}};
  CubeCrew crew;
  const auto until_match_2 = [&rules](tickwire::Duration time) {
    return time < 1s || rules.mission().match.number < 2;
  };
  const tickwire::Report report = simulate({.length = 200s, .groups = {group(4, "play")}}, rules,
                                           crew, {.keep_going = until_match_2});

  CHECK(report.number("matches.finished") == 1);
}

TEST_CASE("the lab's game checker finds no fault in the cube game") {
  const std::string none;
  const auto first_problem = [](Mode mode, const std::string& behaviour) {
    return run({.length = 30s, .groups = {group(3, behaviour)}}, mode).first_trouble();
  };
  CHECK(first_problem(Mode::coop, "play") == none);
  CHECK(first_problem(Mode::sandbox, "play") == none);
  CHECK(first_problem(Mode::arena, "play") == none);
  CHECK(first_problem(Mode::sandbox, "idle") == none);
}
