#include "hunter.hpp"
#include "program.hpp"
#include "tank_rules.hpp"

static tickwire::Scenario on_link(const std::string& words) {
  return {.groups = {{.clients = 8, .link = both_ways(tickwire::parse_link(words))}},
          .expectations = {{.check = {"prediction.corrections == 0"}},
                           {.check = {"prediction.warps > 0"}},
                           {.check = {"commands.applied == commands.sent"}},
                           {.check = {"view.stalled_percent <= 5"}}}};
}

static int test(const tanks::Arguments& arguments) {
  const std::string& what = arguments[0];
  auto scenario = what.ends_with(".toml") ? tickwire::read_scenario(what) : on_link(what);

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
