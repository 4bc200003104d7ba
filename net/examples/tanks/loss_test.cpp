// tanks-loss-test: simulates the server and bots on a bad link, or runs a scenario file. It can
// also write the last seed's report as a web page.
#include <fstream>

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
  const std::string& page = arguments[1];
  auto scenario = link_or_file.ends_with(".toml") ? tickwire::read_scenario(link_or_file)
                                                  : scenario_on(link_or_file);

  int failed = 0;
  int missed = 0;
  for (int i = 0; i < scenario.seeds && !tanks::interrupted; ++i, ++scenario.seed) {
    tanks::TankRules rules;
    const tickwire::Report report =
        simulate(scenario, rules, tanks::hunt,
                 {.keep_going = [](auto) { return !tanks::interrupted; }, .plots = !page.empty()});
    std::cout << summary(report);
    if (!page.empty() && !(std::ofstream{page} << to_html(report, link_or_file) << std::flush)) {
      throw tickwire::Error{"cannot write " + page};
    }
    failed += !report.failures.empty();
    missed += !report.passed();
  }
  return failed == 0 && missed <= scenario.seeds_may_miss ? 0 : 1;
}

int main(int argc, char** argv) {
  return tanks::run(argc, argv, "tanks-loss-test [LINK | SCENARIO.toml] [PAGE.html]", {"awful", ""},
                    test);
}
