#include "net/lab/tests/tank_scenarios.hpp"
#include "net/testing/scratch_folder.hpp"

using namespace tickwire;
using namespace tickwire::testing;
using namespace std::chrono_literals;
using doctest::Contains;

namespace {

const std::string group = "[[group]]\nname = 'a'\n";

void refused(const std::string& text, int line, const char* cause) {
  INFO(text);
  const std::string place = "test.toml:" + std::to_string(line) + ": ";
  CHECK_THROWS_WITH_AS(run(scenario_of(text)), Contains{place.c_str()}, UsageError);
  CHECK_THROWS_WITH_AS(run(scenario_of(text)), Contains{cause}, UsageError);
}

}  // namespace

TEST_CASE("every key of a scenario file is read") {
  ScratchFolder scratch;
  scratch.write("slow.trace", "10\n20\n");
  const Scenario scenario = read_scenario(scratch.write("all.toml", R"(
    format = 1
    seconds = 90.5
    seed = 7
    seeds = 10
    seeds_may_miss = 1
    lag_compensation = false
    [game]
    size = 64
    [[group]]
    name = "phones"
    clients = 3
    behaviour = "park"
    link = "bad"
    up = "wifi"
    down_trace = "slow.trace"
    input_copies = false
    drift_ppm = -50
    [[event]]
    at = 1.5
    every = 2
    until = 9
    do = "hold"
    seconds = 0.25
    group = "phones"
    clients = 2
    [[expect]]
    that = ["joined == 3", "resumes == 0"]
    group = "phones"
    from = 10
    until = 20)"));

  CHECK(scenario.length == 90'500ms);
  CHECK(std::tuple{scenario.seed, scenario.seeds, scenario.seeds_may_miss} ==
        std::tuple{7U, 10, 1});
  CHECK_FALSE(scenario.lag_compensation);
  CHECK(scenario.game.at("size").text == "64");

  const Scenario::Group& phones = scenario.groups.at(0);
  CHECK(phones.clients == 3);
  CHECK(phones.behaviour.text == "park");
  CHECK((phones.link.up == parse_link("wifi")));
  CHECK(phones.link.down.loss == 0.1);
  CHECK(*phones.link.down.trace == Trace{10ms, 20ms});
  CHECK_FALSE(phones.aids.input_copies);
  CHECK(phones.drift_ppm == -50);

  const Scenario::Event& hold = scenario.events.at(0);
  CHECK(hold.kind == Scenario::Event::Kind::hold);
  CHECK(std::tuple{hold.at, hold.every, hold.until, hold.length} ==
        std::tuple{1500ms, 2s, 9s, 250ms});
  CHECK(std::tuple{hold.group, hold.clients} == std::tuple{"phones", 2});

  const Expectation& last = scenario.expectations.at(1);
  CHECK(last.check.text == "resumes == 0");
  CHECK(std::tuple{last.group, last.from, last.until} == std::tuple{"phones", 10s, 20s});
}

TEST_CASE("a byte order mark, CRLF, extra spaces and capitals do not change the report") {
  const std::string clean =
      "seconds = 3\n[[group]]\nname = 'a'\nlink = 'bad'\n"
      "[[event]]\nat = 1\ngroup = 'a'\ndo = 'change_port'\n[[expect]]\nthat = 'joined == 1'\n";
  const std::string typed =
      "\xEF\xBB\xBF\r\n seconds=3.0 \r\n\r\n[[group]]\r\nname = 'A '\r\n\tlink = ' Bad'\r\n"
      "[[event]]\r\nat = 1\r\ngroup = 'a'\r\ndo = 'Change Port'\r\n[[expect]]\r\nthat='Joined == 1 "
      "'";

  CHECK(to_json(run(scenario_of(typed))) == to_json(run(scenario_of(clean))));
}

TEST_CASE("a mistake is refused with its file, its line and what was expected") {
  refused("", 1, "expected a [[group]]");
  refused("\nseconds = = 3", 2, "expected TOML");
  refused("format = 2\nnovelty = 1", 1, "newer tickwire");
  refused("\nsecnods = 3\n" + group, 2, "did you mean 'seconds'?");
  refused("\nweather = 3\n" + group, 2, "expected one of format, seconds");
  refused("seconds = -3\n" + group, 1, "takes a number of seconds from");
  refused("seconds = nan\n" + group, 1, "takes a number of seconds from");
  refused("seconds = '3'\n" + group, 1, "with no quotes");
  refused("seeds = 3\nseeds_may_miss = 3\n" + group, 2, "from 0 to 2");
  refused("[group]\nname = 'a'", 1, "double brackets");
  refused(group + group, 4, "'a' is taken");
  refused(group + "clients = 4001", 3, "from 0 to 4000");
  refused(group + "link = 'terrible'", 3, "expected a profile");
  refused(group + "link = 'loss 101%'", 3, "100");
  refused(group + "up = 'delay -5ms'", 3, "-5ms");
  refused(group + "up_trace = 'absent.trace'", 3, "absent.trace");

  const std::string event = group + "[[event]]\nat = 1\n";
  refused(event + "do = 'explode'", 5, "one of link, blackout");
  refused(event + "do = 'blackout'", 5, "expected 'seconds'");
  refused(event + "do = 'link'", 5, "expected 'link', 'up' or 'down'");
  refused(event + "do = 'leave'\nseconds = 2", 6, "unknown key 'seconds'");
  refused(event + "do = 'leave'\ngroup = 'b'", 6, "expected one of a");
  refused(event + "do = 'leave'\nuntil = 5", 6, "expected 'every'");
  refused(event + "do = 'join'\nevery = 0.01\nclients = 100", 5, "at most 100000 joins");
  refused(group + "[[event]]\nat = 61\ndo = 'leave'", 4, "from 0 to 59.999");

  refused(group + "[[expect]]\ngroup = 'a'", 3, "expected 'that'");
  refused(group + "[[expect]]\nthat = [\n'joined > 0',\n'jioned > 0']", 6, "'jioned'");
  refused(group + "[[expect]]\nthat = 'joined > 0'\nfrom = 9\nuntil = 5", 6, "from 9.001");
}

TEST_CASE("a bad trace is refused with its own line too") {
  ScratchFolder scratch;
  scratch.write("back.trace", "10\n30\n20\n");
  const auto file = scratch.write("test.toml", group + "up_trace = 'back.trace'");

  CHECK_THROWS_WITH_AS(read_scenario(file), Contains{"back.trace:3: expected"}, UsageError);
}

TEST_CASE("a file that cannot be read, or that has no end, is refused") {
  const std::string missing = "cannot read absent.toml: " + testing::no_such_file;
  CHECK_THROWS_WITH_AS(read_scenario("absent.toml"), Contains{missing.c_str()}, UsageError);
  CHECK_THROWS_WITH_AS(read_scenario("."), Contains{"directory"}, UsageError);
  CHECK_THROWS_WITH_AS(read_scenario("/dev/zero"), Contains{"larger than 1 MiB"}, UsageError);
}
