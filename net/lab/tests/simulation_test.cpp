// Seeds, events, expectations, and the ways in which a run fails.
#include "net/lab/tests/tank_scenarios.hpp"

using namespace tickwire;
using namespace tickwire::testing;
using doctest::Contains;

namespace {

std::vector<double> by_second(const Report& report, const std::string& key) {
  std::vector<double> values;
  values.reserve(report.timeline.size());
  for (const std::vector<Figure>& row : report.timeline) values.push_back(figure({row}, key));
  return values;
}

bool holds(const std::string& check) {
  Scenario scenario = two_tanks(2, "lan");
  scenario.expectations.push_back({.check = {check}});
  return run(scenario).passed();
}

doctest::String first_trouble_of(const Report& report) {
  return report.first_trouble().c_str();
}

}  // namespace

TEST_CASE("the same seed gives the same report, and another seed a different one") {
  Scenario scenario = two_tanks(20, "awful", "[[event]]\nat = 5\ndo = 'change_port'");
  const std::string first = to_json(run(scenario, {.timeline = true}));
  CHECK(to_json(run(scenario, {.timeline = true})) == first);

  const double sent = figure(run(scenario), "link.up.dropped");
  scenario.seed = 2;
  CHECK(figure(run(scenario), "link.up.dropped") != sent);
}

TEST_CASE("clients join and leave on time, and leaving is not a disconnect") {
  const Report report = run(two_tanks(10, "lan",
                                      "[[event]]\nat = 2\ndo = 'join'\nevery = 1\nuntil = 5\n"
                                      "[[event]]\nat = 7\ndo = 'leave'\nclients = 4"),
                            {.timeline = true});

  CHECK(report.passed());
  CHECK(by_second(report, "joined") == std::vector<double>{2, 0, 1, 1, 1, 0, 0, 0, 0, 0});
  CHECK(by_second(report, "commands.sent")[6] == Near{150, 3});
  CHECK(by_second(report, "commands.sent")[8] == Near{30, 1});
  CHECK(figure(report, "clients") == 5);
  CHECK(figure(report, "disconnects") == 0);
}

TEST_CASE("a frozen client makes no commands, and a stalled server applies none") {
  const Report report = run(two_tanks(20, "lan",
                                      "[[event]]\nat = 2\ndo = 'freeze'\nseconds = 3\n"
                                      "[[event]]\nat = 12\ndo = 'stall_server'\nseconds = 2"),
                            {.timeline = true});

  CHECK(report.passed());
  CHECK(by_second(report, "commands.sent")[3] == 0);
  CHECK(by_second(report, "commands.sent")[12] > 50);
  CHECK(by_second(report, "commands.applied")[12] == 0);
  CHECK(by_second(report, "commands.applied")[19] == Near{60, 3});
}

TEST_CASE("a hold delays datagrams and loses none") {
  const Report report = run(two_tanks(10, "lan", "[[event]]\nat = 5\ndo = 'hold'\nseconds = 0.5"));

  CHECK(figure(report, "commands.delay_ms.max") == Near{520, 60});
  CHECK(figure(report, "link.up.dropped") + figure(report, "link.down.dropped") == 0);
}

TEST_CASE("each change of address costs each client of protocol 1 a resume") {
  const Report report = run(two_tanks(25, "lan",
                                      "[[group]]\nname = 'old'\nclients = 2\nprotocol = 1\n"
                                      "[[event]]\nat = 3\ndo = 'change_port'\n"
                                      "[[event]]\nat = 13\ndo = 'change_ip'"));

  CHECK(report.passed());
  CHECK(figure(report, "groups.old.resumes") == 4);
  CHECK(figure(report, "resumes") == 4);
}

TEST_CASE("an expectation covers only its own group and time span") {
  const Report report = run(two_tanks(30, "lan", R"(
    [[group]]
    name = "b"
    [[event]]
    at = 10
    group = "b"
    do = "link"
    up = "delay 300ms"
    [[expect]]
    group = "b"
    until = 9.5
    that = "commands.delay_ms.max < 100"
    [[expect]]
    group = "b"
    from = 12.5
    that = ["commands.delay_ms.p50 >= 300", "commands.sent >= 524", "commands.sent <= 526"]
    [[expect]]
    group = "a"
    that = "commands.delay_ms.max < 100"
    [[expect]]
    that = "commands.delay_ms.max < 100")"));

  REQUIRE(report.verdicts.size() == 6);
  for (int i = 0; i < 5; ++i) CHECK_MESSAGE(report.verdicts[i].held, report.verdicts[i].check);
  CHECK_FALSE(report.verdicts[5].held);
  CHECK_FALSE(report.passed());
}

TEST_CASE("checks compare with numbers, booleans and other keys") {
  for (const char* check : {"joined==2", " Joined >= 2 ", "joined<3", "joined != 1", "joined>1.5",
                            "converged == true", "joined == clients", "joined > 0.9 * clients"}) {
    CHECK_MESSAGE(holds(check), check);
  }
  for (const char* check : {"joined==3", "joined<2", "joined>2", "joined<=1", "joined!=2",
                            "converged == false", "joined <= 0.9 * clients"}) {
    CHECK_MESSAGE(!holds(check), check);
  }
}

TEST_CASE("a check on an empty spread or an absent key fails with any comparison") {
  CHECK_FALSE(holds("prediction.error_tiles.max <= 1"));
  CHECK_FALSE(holds("prediction.error_tiles.max != 1"));
  CHECK_FALSE(holds("joined >= prediction.error_tiles.max"));
  CHECK_FALSE(holds("bots.late_ms.max >= 0"));
}

TEST_CASE("a misspelt check is an error that suggests valid keys") {
  CHECK_THROWS_WITH_AS(holds("view.staled_percent<1"), Contains{"view.stalled_percent"},
                       UsageError);
  CHECK_THROWS_WITH_AS(holds("view.age_ms<1"), Contains{"view.age_ms.p99"}, UsageError);
  CHECK_THROWS_WITH_AS(holds("groups.b.joined>0"), Contains{"groups.a"}, UsageError);
  for (const char* check : {"", "joined", "joined=2", "joined=>2", "joined<", "joined<2ms",
                            "joined<nan", "joined<inf", "joined<cleints", "world_hash<3"}) {
    CHECK_THROWS_AS(holds(check), UsageError);
  }
}

TEST_CASE("a client that is refused or kicked fails the run, with the reason") {
  struct KickingRules final : tanks::TankRules {
    std::optional<std::string> admit(World& world, const Applicant&, const Nothing&) override {
      return world.seats().empty() ? std::nullopt : std::optional<std::string>{"one is plenty"};
    }
    void step(World& world) override {
      if (++steps == 60) world.kick(world.seats().front().client, "time is up");
    }
    int steps = 0;
  } rules;
  const Report report = run(two_tanks(5, "lan"), rules);

  CHECK(figure(report, "joined") == 1);
  CHECK(figure(report, "disconnects") == 1);
  REQUIRE(report.failures.size() == 2);
  CHECK(report.failures[0].find("one is plenty") != std::string::npos);
  CHECK(report.failures[1].find("time is up") != std::string::npos);
}

TEST_CASE("a link that lets nothing through fails the run") {
  const Report report = run(two_tanks(10, "loss 100%"));

  CHECK(figure(report, "joined") == 0);
  CHECK(first_trouble_of(report) == Contains{"could not join"});
}

TEST_CASE("a world that changes while it should be frozen does not converge") {
  struct WorldEditingCrew final : CirclingCrew {
    void referee(World<tanks::Tanks>& world, Meter&) override {
      for (const Seat seat : world.seats()) world.player(seat.id).x += 0.1F;
    }
  } crew;
  tanks::TankRules rules;
  const Report report = simulate(two_tanks(3, "lan"), rules, crew);

  CHECK(figure(report, "converged") == 0);
  CHECK(first_trouble_of(report) == Contains{"did not converge"});
}

TEST_CASE("an exception in the game still gives a report") {
  struct ThrowingTankRules final : tanks::TankRules {
    void step(World&) override {
      if (++steps == 60) throw std::runtime_error{"out of shells"};
    }
    int steps = 0;
  } rules;
  const Report report = run(two_tanks(5, "lan"), rules);

  CHECK(figure(report, "seconds") == Near{2, 0.1});
  CHECK(first_trouble_of(report) == Contains{"out of shells"});
}

TEST_CASE("a game adds its own behaviours, keys and invariants") {
  struct Counter final : Bot<tanks::Tanks> {
    explicit Counter(Meter& own_meter) : meter{own_meter} {}
    tanks::Controls control(Client<tanks::Tanks>&, int) override {
      meter.count("gun.ticks", meter.now());
      meter.sample("gun.heat", 7);
      meter.violation("the gun is too hot");
      return {};
    }
    Meter& meter;
  };
  struct Counters final : Crew<tanks::Tanks> {
    std::unique_ptr<Bot<tanks::Tanks>> make_bot(const Role& role) override {
      return std::make_unique<Counter>(role.meter);
    }
    [[nodiscard]] Vocabulary vocabulary() const override {
      return {{"count"}, {"gun.ticks"}, {"gun.heat"}, {"arena.seats"}};
    }
    void referee(World<tanks::Tanks>& world, Meter& meter) override {
      if (meter.settling()) return;
      for (std::size_t i = 0; i < world.seats().size(); ++i)
        meter.count("arena.seats", meter.now());
    }
  } crew;
  tanks::TankRules rules;

  const Report report = simulate(two_tanks(3, "lan"), rules, crew);
  CHECK(figure(report, "gun.ticks") == figure(report, "commands.sent"));
  CHECK(figure(report, "gun.heat.p99") == 7);
  CHECK(figure(report, "arena.seats") == Near{2 * 3 * 30, 10});
  CHECK(report.failures.size() == 1);
  CHECK(first_trouble_of(report) == Contains{"the gun is too hot"});
  CHECK(to_json(report).find(R"("heat":{"p50":7.0,"p95":7.0,"p99":7.0,"max":7.0})") !=
        std::string::npos);

  CHECK_THROWS_WITH_AS(simulate(two_tanks(3, "lan", "behaviour = 'cuont'"), rules, crew),
                       Contains{"test.toml:6: unknown behaviour 'cuont'; expected one of count"},
                       UsageError);
}
