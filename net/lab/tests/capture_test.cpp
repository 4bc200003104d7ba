// A capture taken on a known link replays to similar figures.
#include <fmt/format.h>

#include "net/lab/tests/tank_scenarios.hpp"

using namespace tickwire;
using namespace tickwire::testing;
using namespace std::chrono_literals;
using Kind = Scenario::Event::Kind;

namespace {

/// Plays two minutes on a known link, with the same groups as a capture has. Then captures the
/// first client's link, and replays it.
struct Capture {
  explicit Capture(const std::string& link_lines, const std::string& events = "") {
    const Scenario known =
        scenario_of(fmt::format("seconds = 120\n[[group]]\nname = 'captured'\n{}\n"
                                "[[group]]\nname = 'others'\nclients = 3\nlink = 'lan'\n{}",
                                link_lines, events));
    LinkHistory history;
    tanks::TankRules rules;
    original = simulate<tanks::Tanks>(known, rules, [&](auto& client, const Role& role) {
      if (role.index == 0 && role.meter.now() > 119'900ms) history = client.link_history();
      return circle(client, role);
    });

    text = capture_scenario(history);
    scenario = scenario_of(text);
    replay = run(scenario);
  }

  [[nodiscard]] double ratio(const std::string& key) const {
    return figure(replay, "groups.captured." + key) / figure(original, "groups.captured." + key);
  }

  [[nodiscard]] double difference(const std::string& key) const {
    return figure(replay, "groups.captured." + key) - figure(original, "groups.captured." + key);
  }

  [[nodiscard]] std::vector<Scenario::Event> events(Kind kind) const {
    std::vector<Scenario::Event> found = scenario.events;
    std::erase_if(found, [kind](const Scenario::Event& event) { return event.kind != kind; });
    return found;
  }

  Report original;
  std::string text;
  Scenario scenario;
  Report replay;
};

double ms(Duration length) {
  return std::chrono::duration<double, std::milli>{length}.count();
}

std::string event(const std::string& lines) {
  return "[[event]]\ngroup = 'captured'\n" + lines + '\n';
}

}  // namespace

TEST_CASE("a capture of each profile replays to similar figures") {
  for (const LinkProfile& profile : link_profiles()) {
    const Capture capture{fmt::format("link = '{}'", profile.name)};
    INFO(profile.name, "\n", capture.text);

    CHECK(capture.replay.passed());
    CHECK(capture.ratio("snapshots.per_client_s") == Near{1, 0.06});
    // Both delays adapt in steps of a tick or more, and the step that they settle on varies by
    // chance.
    CHECK(capture.difference("commands.delay_ms.p50") == Near{0, 40});
    CHECK(capture.difference("view.age_ms.p50") == Near{0, 40});
    CHECK(capture.difference("view.stalled_percent") == Near{0, 1.5});
  }
}

TEST_CASE(
    "a capture finds the delay, the jitter and each direction's loss, and invents no outage") {
  const Capture capture{"up = 'delay 60ms 20ms loss 5%'\ndown = 'delay 60ms 20ms loss 25%'"};
  INFO(capture.text);
  const TwoWayLink& link = capture.scenario.groups.at(0).link;

  CHECK(ms(link.up.delay) == Near{60, 3});
  CHECK(ms(link.up.jitter) == Near{20, 4});
  CHECK(link.up.loss == Near{0.05, 0.02});
  CHECK(link.down.loss == Near{0.25, 0.03});
  CHECK(capture.events(Kind::blackout).empty());
  CHECK(capture.events(Kind::hold).empty());
}

TEST_CASE("a capture replays a silence in one direction in that direction alone") {
  const Capture capture{"link = 'bursty'"};
  INFO(capture.text);
  const auto loss = [](const Report& report, const std::string& way) {
    return figure(report, "groups.captured.link." + way + ".dropped") /
           figure(report, "groups.captured.link." + way + ".sent");
  };

  CHECK(loss(capture.replay, "up") == Near{loss(capture.original, "up"), 0.015});
  CHECK(loss(capture.replay, "down") == Near{loss(capture.original, "down"), 0.02});
}

TEST_CASE("a short capture of a long path invents no loss") {
  LinkHistory history;
  tanks::TankRules rules;
  simulate<tanks::Tanks>(two_tanks(5, "delay 200ms"), rules, [&](auto& client, const Role& role) {
    if (role.index == 0 && !role.meter.settling()) history = client.link_history();
    return circle(client, role);
  });

  CHECK(scenario_of(capture_scenario(history)).groups.at(0).link.up.loss < 0.02);
}

TEST_CASE("a capture records when the link changed") {
  const Capture capture{"link = 'wifi'", event("at = 60\ndo = 'link'\nlink = 'bad'")};
  INFO(capture.text);
  const std::vector<Scenario::Event> changes = capture.events(Kind::link);

  REQUIRE_FALSE(changes.empty());
  CHECK(ms(capture.scenario.groups.at(0).link.up.delay) == Near{15, 3});
  CHECK(ms(changes.front().at) == Near{63'000, 6000});
  CHECK(ms(changes.back().up->delay) == Near{75, 5});
}

TEST_CASE("a capture tells a blackout from a hold") {
  const Capture capture{"link = 'delay 15ms 5ms'",
                        event("at = 30\ndo = 'blackout'\nseconds = 4") +
                            event("at = 60\nevery = 10\ndo = 'hold'\nseconds = 0.4")};
  INFO(capture.text);

  REQUIRE(capture.events(Kind::blackout).size() == 1);
  CHECK(ms(capture.events(Kind::blackout)[0].length) == Near{4000, 400});
  CHECK(ms(capture.events(Kind::blackout)[0].at) == Near{33'000, 500});
  CHECK(capture.events(Kind::hold).size() == 6);
  CHECK(capture.ratio("view.stalled_percent") == Near{1, 0.2});
  CHECK(capture.ratio("commands.starved_percent") == Near{1, 0.2});
}

TEST_CASE("a capture includes an outage that is still going on") {
  const Capture capture{"link = 'wifi'", event("at = 119\ndo = 'blackout'\nseconds = 10")};
  INFO(capture.text);

  REQUIRE(capture.events(Kind::blackout).size() == 1);
  CHECK(ms(capture.events(Kind::blackout)[0].at) == Near{122'000, 300});
  CHECK(ms(capture.events(Kind::blackout)[0].length) == Near{900, 300});
}

TEST_CASE("capturing a link that has not been measured is an error") {
  CHECK_THROWS_WITH_AS(capture_scenario({}), doctest::Contains{"play for a few seconds"}, Error);
}
