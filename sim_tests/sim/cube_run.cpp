#include "sim_tests/sim/cube_run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "client/bots/cube_crew.hpp"
#include "net/base/user_text.hpp"
#include "world/bots/behaviours.hpp"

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
  if (const std::optional<cubes::Mode> mode = cubes::find_mode(phrase.word())) return *mode;
  phrase.refuse(fmt::format("unknown mode {:?}; expected one of {}", phrase.text,
                            fmt::join(cubes::mode_names(), ", ")));
}

// A scenario's keys have underscores where the flags have hyphens.
const cubes::MatchOption* match_option_of(std::string key) {
  std::ranges::replace(key, '_', '-');
  return cubes::find_match_option(key);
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
    } else if (const cubes::MatchOption* option = match_option_of(key)) {
      try {
        option->set(settings.match, phrase.word());
      } catch (const tickwire::UsageError& error) {
        phrase.refuse(error.what());
      }
    } else {
      phrase.refuse(fmt::format(
          "unknown key {:?} in [game]; expected one of mode, size, teams, score_limit, time_limit",
          key));
    }
  }
  return settings;
}

tickwire::Report simulate_cubes(const Scenario& scenario, const tickwire::RunOptions& options) {
  cubes::GameSettings settings = read_settings(scenario);
  settings.watchable = !options.record_file.empty();
  cubes::CubeRules rules{settings};
  bots::CubeCrew crew;
  if (settings.mode == cubes::Mode::ball) crew.measure_ball();
  return simulate(scenario, rules, crew, options);
}

}  // namespace sim
