// Test helpers that run inline scenarios on the tanks game.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "tank_rules.hpp"
#include "tickwire/lab.hpp"

namespace tickwire::testing {

Scenario scenario_of(const std::string& text);

/// Two tanks on a link, with `more` lines after their group.
Scenario two_tanks(int seconds, const std::string& link, const std::string& more = "");

/// Drives in a circle and never fires, unless its behaviour is "park".
tanks::Controls circle(Client<tanks::Tanks>& client, const Role& role);

/// `circle` as a Crew, for a test to extend.
struct CirclingCrew : Crew<tanks::Tanks> {
  std::unique_ptr<Bot<tanks::Tanks>> make_bot(const Role& role) override;
};

Report run(const Scenario& scenario, const RunOptions& options = {});
Report run(const Scenario& scenario, tanks::TankRules& rules, const RunOptions& options = {});

/// Fails the test if the report has no such number.
double figure(const Report& report, const std::string& key);

/// Compares equal to any number within `margin` of `value`.
struct Near {
  double value = 0;
  double margin = 0;

  friend bool operator==(double measured, const Near& near) {
    return measured >= near.value - near.margin && measured <= near.value + near.margin;
  }
  friend doctest::String toString(const Near& near) {
    return doctest::toString(near.value) + " +- " + doctest::toString(near.margin);
  }
};

}  // namespace tickwire::testing
