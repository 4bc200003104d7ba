#include "sim_tests/sim/cube_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/bots/behaviours.hpp"
#include "client/bots/cube_crew.hpp"
#include "net/base/user_text.hpp"

namespace sim {
namespace {

using tickwire::Phrase;
using tickwire::Scenario;

bool follows_mission(const Scenario::Group& group) {
  const std::string name = group.behaviour.word();
  const auto* behaviour = name.empty() ? &bots::behaviours.front() : bots::find_behaviour(name);
  return behaviour != nullptr && behaviour->coop;
}

cubes::Mode read_mode(const Phrase& phrase) {
  if (phrase.word() == "coop") return cubes::Mode::coop;
  if (phrase.word() == "sandbox") return cubes::Mode::sandbox;
  phrase.refuse(fmt::format("unknown mode {:?}; expected coop or sandbox", phrase.text));
}

int read_size(const Phrase& phrase) {
  const int size = tickwire::parse_integer<int>(phrase.word()).value_or(0);
  if (size < cubes::min_size || size > cubes::max_size) {
    phrase.refuse(fmt::format("expected a whole number from {} to {} for 'size'", cubes::min_size,
                              cubes::max_size));
  }
  return size;
}

}  // namespace

cubes::GameSettings read_settings(const Scenario& scenario) {
  const bool coop = std::ranges::any_of(scenario.groups, follows_mission);
  cubes::GameSettings settings{.mode = coop ? cubes::Mode::coop : cubes::Mode::sandbox,
                               .seed = scenario.seed};

  for (const auto& [key, phrase] : scenario.game) {
    if (key == "mode") {
      settings.mode = read_mode(phrase);
    } else if (key == "size") {
      settings.size = read_size(phrase);
    } else {
      phrase.refuse(fmt::format("unknown key {:?} in [game]; expected one of mode, size", key));
    }
  }
  return settings;
}

tickwire::Report simulate_cubes(const Scenario& scenario, const tickwire::RunOptions& options) {
  cubes::CubeRules rules{read_settings(scenario)};
  bots::CubeCrew crew;
  return simulate(scenario, rules, crew, options);
}

}  // namespace sim
