// The report's newer keys, faults in one direction, and the page.
#include "net/lab/page/html.hpp"
#include "net/lab/report/plots.hpp"
#include "net/lab/tests/tank_scenarios.hpp"

using namespace tickwire;
using namespace tickwire::testing;
using namespace std::chrono_literals;

TEST_CASE("rtt_ms follows the link, and every spread has a p95") {
  const Report report = run(two_tanks(20, "delay 50ms 20ms"));
  // The sum of two uniform delays is triangular, so its p95 is 40 * (1 - sqrt(0.1)) above the mean.
  CHECK(figure(report, "rtt_ms.p50") == Near{100, 4});
  CHECK(figure(report, "rtt_ms.p95") == Near{127, 5});

  for (const auto& [key, value] : report.figures) {
    if (!key.ends_with(".p50") || !as_number(value)) continue;
    const std::string stem = key.substr(0, key.size() - 2);
    CHECK(figure(report, stem + "95") >= *as_number(value));
    CHECK(figure(report, stem + "95") <= figure(report, stem + "99"));
  }
}

TEST_CASE("the size of corrections has a key with no unit in its name") {
  const Report report =
      run(two_tanks(12, "lan", "[[event]]\nat = 3\ndo = 'blackout'\nseconds = 3"));
  CHECK(figure(report, "prediction.error.max") > 0);
  CHECK(figure(report, "prediction.error.max") == figure(report, "prediction.error_tiles.max"));
  CHECK(summary(report).find("tiles") == std::string::npos);
}

TEST_CASE("a game that has its own rtt_ms keeps it") {
  struct OwnKeyCrew : CirclingCrew {
    [[nodiscard]] Vocabulary vocabulary() const override { return {.counts = {"rtt_ms"}}; }
  } crew;
  tanks::TankRules rules;
  const Report report = simulate(two_tanks(2, "wifi"), rules, crew);
  CHECK(report.number("rtt_ms") == 0);
  CHECK_FALSE(report.number("rtt_ms.p50"));
}

TEST_CASE("a blackout or a hold can affect one direction alone") {
  const auto with = [](const std::string& fault, const std::string& direction) {
    return run(two_tanks(
        8, "lan",
        "[[event]]\nat = 3\nseconds = 0.8\ndo = '" + fault + "'\ndirection = '" + direction + "'"));
  };
  const Report up = with("blackout", " Up");
  CHECK(figure(up, "link.up.dropped") > 20);
  CHECK(figure(up, "link.down.dropped") == 0);
  const Report down = with("blackout", "down");
  CHECK(figure(down, "link.up.dropped") == 0);
  CHECK(figure(down, "link.down.dropped") > 10);

  CHECK(figure(with("hold", "up"), "commands.delay_ms.max") > 750);
  CHECK(figure(with("hold", "up"), "view.stalled_percent") < 1);
  CHECK(figure(with("hold", "down"), "commands.delay_ms.max") < 200);
  CHECK(figure(with("hold", "down"), "view.stalled_percent") > 5);
}

TEST_CASE("a client that joins during a one-way blackout is in it too") {
  const Report report = run(scenario_of(
      "seconds = 6\n[[group]]\nname = 'a'\nclients = 0\n[[event]]\nat = 1\ndo = 'blackout'\n"
      "seconds = 2\ndirection = 'down'\n[[event]]\nat = 2\ndo = 'join'"));
  CHECK(figure(report, "link.down.dropped") > 0);
  CHECK(figure(report, "link.up.dropped") == 0);
}

TEST_CASE("the plots show a fault in the second when it happened, and change no figure") {
  const Scenario scenario =
      two_tanks(6, "lan", "[[event]]\nat = 3\ndo = 'blackout'\nseconds = 1\ndirection = 'down'");
  const Report report = run(scenario, {.plots = true});
  CHECK(to_json(report) == to_json(run(scenario)));

  REQUIRE(lab::timeline_charts[1].keys[1] == "loss_percent.down");
  const lab::TimeSeries& loss = report.plots->groups.at(0).timeline[1][1];
  REQUIRE(loss.size() == 6);
  CHECK(loss[2]->max < 10);
  CHECK(loss[3]->max > 90);
  CHECK(loss[4]->max < 10);
  CHECK(report.plots->marks.at(0).at == 3s);
}

TEST_CASE("a long run's timeline keeps a bounded number of steps, and its worst second") {
  const std::array<std::string, 1> names{"a"};
  const std::array<TwoWayLink, 1> links{};
  lab::PlotRecorder recorder{names, links, lab::RunKind::simulator};
  lab::MetricsTable metrics{{}, 1, {}, true};
  metrics.count(0, lab::Count::clients, 1, {});

  for (int second = 0; second < 5000; ++second) {
    metrics.sample(0, lab::Spread::rtt_ms, second == 1001 ? 1 : 0.25, 1);
    recorder.add_second(metrics.take_second(), {});
    recorder.mark_event({}, second * 1s);
  }

  const auto plots = recorder.finish(metrics);
  const lab::TimeSeries& rtt = plots->groups.at(0).timeline[0][0];
  CHECK(plots->seconds_per_step == 8);
  CHECK(rtt.size() == 5000 / 8);
  CHECK(std::pair{rtt[125]->min, rtt[125]->max} == std::pair{0.25, 1.0});
  CHECK(rtt[126]->max == 0.25);
  CHECK(plots->marks.size() + plots->unmarked_events == 5000);
  CHECK(plots->marks.size() == 200);
}

TEST_CASE("a game's text stays text on the page") {
  const std::string hostile = "</p><script>'\"&\xFF\x1B";
  Scenario scenario = two_tanks(2, "lan");
  scenario.groups.front().name = hostile;
  scenario.events.push_back({.at = 1s, .group = hostile, .up = Link{}});
  Report report = run(scenario, {.plots = true});
  report.failures.push_back(hostile);
  report.verdicts.push_back({.check = hostile, .value = hostile});

  const std::string page = to_html(report, hostile);
  CHECK(page.find("<script") == std::string::npos);
  CHECK(page.find('\xFF') == std::string::npos);
  CHECK(lab::escape_html(hostile) == "&#60;/p&#62;&#60;script&#62;&#39;&#34;&#38;\uFFFD ");
  CHECK(to_html(Report{}).find("RunOptions::plots") != std::string::npos);
}
