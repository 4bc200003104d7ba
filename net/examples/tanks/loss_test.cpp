// tanks-loss-test: simulates the server and bots on a bad link, or runs a scenario file.
#include "hunter.hpp"
#include "program.hpp"
#include "tank_rules.hpp"

static tickwire::Scenario scenario_on(const std::string& link) {
  return {.groups = {{.clients = 8, .link = both_ways(tickwire::parse_link(link))}},
          .expectations = {{.check = {"prediction.corrections == 0"}},
                           {.check = {"prediction.warps > 0"}},
                           {.check = {"commands.applied == commands.sent"}},
                           {.check = {"view.stalled_percent <= 5"}}}};
}

static int test(const tanks::Arguments& arguments) {
  const std::string& link_or_file = arguments[0];
  auto scenario = link_or_file.ends_with(".toml") ? tickwire::read_scenario(link_or_file)
                                                  : scenario_on(link_or_file);

  int failed = 0;
  int missed = 0;
  for (int i = 0; i < scenario.seeds && !tanks::interrupted; ++i, ++scenario.seed) {
    tanks::TankRules rules;
    const tickwire::Report report = simulate(
        scenario, rules, tanks::hunt, {.keep_going = [](auto) { return !tanks::interrupted; }});
    std::cout << summary(report);
    failed += !report.failures.empty();
    missed += !report.passed();
  }
  return failed == 0 && missed <= scenario.seeds_may_miss ? 0 : 1;
}

int main(int argc, char** argv) {
  return tanks::run(argc, argv, "tanks-loss-test [LINK | SCENARIO.toml]", {"awful"}, test);
}
