#include "net/lab/tests/tank_scenarios.hpp"

#include <fmt/format.h>

#include "net/testing/scratch_folder.hpp"

namespace tickwire::testing {

Scenario scenario_of(const std::string& text) {
  return read_scenario(ScratchFolder{}.write("test.toml", text));
}

Scenario two_tanks(int seconds, const std::string& link, const std::string& more) {
  return scenario_of(fmt::format(
      "seconds = {}\n[[group]]\nname = 'a'\nclients = 2\nlink = '{}'\n{}", seconds, link, more));
}

tanks::Controls circle(Client<tanks::Tanks>& /*client*/, const Role& role) {
  if (role.behaviour == "park") return {};
  return {.throttle = 0.5F, .steering = 1};
}

std::unique_ptr<Bot<tanks::Tanks>> CirclingCrew::make_bot(const Role& role) {
  struct CirclingBot final : Bot<tanks::Tanks> {
    explicit CirclingBot(Role own_role) : role{std::move(own_role)} {}
    tanks::Controls control(Client<tanks::Tanks>& client, int /*seat*/) override {
      return circle(client, role);
    }
    Role role;
  };
  return std::make_unique<CirclingBot>(role);
}

Report run(const Scenario& scenario, const RunOptions& options) {
  tanks::TankRules rules;
  return run(scenario, rules, options);
}

Report run(const Scenario& scenario, tanks::TankRules& rules, const RunOptions& options) {
  return simulate<tanks::Tanks>(scenario, rules, circle, options);
}

double figure(const Report& report, const std::string& key) {
  INFO(key);
  REQUIRE(report.number(key).has_value());
  return *report.number(key);
}

}  // namespace tickwire::testing
