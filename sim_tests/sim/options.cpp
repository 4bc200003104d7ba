#include "sim_tests/sim/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <limits>
#include <map>
#include <span>
#include <utility>

#include "net/base/ticks.hpp"
#include "tickwire/server_types.hpp"
#include "world/rules/modes/match_settings.hpp"
#include "world/shared/messages.hpp"

namespace sim {
namespace {

using namespace tickwire;

/// Each option that is given on the command line overrides the scenario's value.
struct ScenarioOverrides {
  std::string link;
  std::string up;
  std::string down;
  std::string up_trace;
  std::string down_trace;
  std::string behaviour = "play";
  int clients = Scenario::Group{}.clients;
  double seconds = tickwire::in_seconds(Scenario{}.length);
  int size = cubes::default_size;
  /// Keys of the scenario's [game] table.
  std::map<std::string, Phrase> game;
  std::uint64_t seed = 1;
  int seeds = 1;
  int protocol = 2;
  bool no_input_copies = false;
  bool no_lag_compensation = false;
  bool no_shared_prediction = false;
};

void declare_game_key(cli::CommandLine& line, ScenarioOverrides& flags, std::string_view name,
                      std::string_view placeholder, std::string_view help) {
  const std::string flag = fmt::format("--{}", name);
  std::string key{name};
  std::ranges::replace(key, '-', '_');
  line.custom(flag, std::string{placeholder}, std::string{help},
              [&flags, key, flag](const std::string& value) { flags.game[key] = {value, flag}; });
}

void declare(cli::CommandLine& line, ScenarioOverrides& flags) {
  line.text("--link", "LINK", flags.link,
            "Each client's link, in both directions; perfect if left out");
  line.text("--up", "LINK", flags.up, "The link to the server; overrides --link");
  line.text("--down", "LINK", flags.down, "The link to the clients; overrides --link");
  line.text("--up-trace", "FILE", flags.up_trace, "A Mahimahi trace for traffic to the server");
  line.text("--down-trace", "FILE", flags.down_trace,
            "A Mahimahi trace for traffic to the clients");
  line.integer("--clients", flags.clients, 1, player_limit, "The number of clients");
  bots::declare_seconds(line, flags.seconds, "How long to run, in simulated time");
  line.text("--behaviour", "B", flags.behaviour, "What the clients do; see below");
  declare_game_key(line, flags, "mode", fmt::format("{}", fmt::join(cubes::mode_names(), "|")),
                   "The game mode; if left out, whichever suits the behaviour");
  for (const cubes::MatchOption& option : cubes::match_options) {
    declare_game_key(line, flags, option.name, option.placeholder, option.help);
  }
  line.integer("--size", flags.size, cubes::min_size, cubes::max_size,
               "The width of each land, in tiles");
  line.seed("--seed", flags.seed, "Random seed; the same seed gives the same report");
  line.integer("--seeds", flags.seeds, 1, Scenario::most_seeds,
               "Run this many seeds, counting up from --seed, and name the worst");
  bots::declare_protocol(line, flags.protocol);
  line.flag("--no-input-copies", flags.no_input_copies,
            "Send commands only on the reliable channel");
  line.flag("--no-lag-compensation", flags.no_lag_compensation,
            "Test shots against current positions, with no rewind");
  line.flag("--no-shared-prediction", flags.no_shared_prediction,
            "In ball mode, only interpolate the ball and the other players");
}

void override_direction(const cli::CommandLine& line, const std::string& flag,
                        const std::string& spec, const std::string& trace_file,
                        Link TwoWayLink::* direction, Scenario& scenario) {
  const auto trace = line.given(flag + "-trace") ? read_trace(trace_file) : nullptr;
  for (Scenario::Group& group : scenario.groups) {
    Link& link = group.link.*direction;
    if (line.given("--link") || line.given(flag)) {
      link.trace = std::exchange(link, parse_link(spec)).trace;
    }
    if (trace) link.trace = trace;
  }
}

void override_groups(const cli::CommandLine& line, const ScenarioOverrides& flags,
                     Scenario& scenario) {
  // Report a mistake in --link even if --up and --down both override it.
  parse_link(flags.link);
  override_direction(line, "--up", line.given("--up") ? flags.up : flags.link, flags.up_trace,
                     &TwoWayLink::up, scenario);
  override_direction(line, "--down", line.given("--down") ? flags.down : flags.link,
                     flags.down_trace, &TwoWayLink::down, scenario);

  if (line.given("--clients") && scenario.groups.size() > 1) {
    throw UsageError{"--clients needs a scenario with one group; change the file's groups instead"};
  }
  for (Scenario::Group& group : scenario.groups) {
    if (line.given("--clients")) group.clients = flags.clients;
    if (line.given("--behaviour")) group.behaviour = {flags.behaviour, "--behaviour"};
    if (flags.no_input_copies) group.aids.input_copies = false;
    if (flags.no_shared_prediction) group.aids.shared_prediction = false;
    if (line.given("--protocol")) {
      group.encryption = flags.protocol == 1 ? Encryption::off : Encryption::preferred;
    }
  }
}

void override_run(const cli::CommandLine& line, const ScenarioOverrides& flags,
                  Scenario& scenario) {
  if (line.given("--seconds")) scenario.length = bots::to_duration(flags.seconds);
  if (line.given("--size")) scenario.game["size"] = {std::to_string(flags.size), "--size"};
  for (const auto& [key, phrase] : flags.game) scenario.game[key] = phrase;
  if (flags.no_lag_compensation) scenario.lag_compensation = false;

  if (line.given("--seed")) scenario.seed = flags.seed;
  if (line.given("--seed") || line.given("--seeds")) {
    // Keep the fraction of seeds that may miss an expectation.
    scenario.seeds_may_miss = std::int64_t{scenario.seeds_may_miss} * flags.seeds / scenario.seeds;
    scenario.seeds = flags.seeds;
  }
}

// Running only the start of a scenario is allowed, but must not be mistaken for running all of it.
void warn_of_skipped_events(const Scenario& scenario) {
  const auto late = std::ranges::count_if(
      scenario.events, [&](const Scenario::Event& event) { return event.at >= scenario.length; });
  if (late == 0) return;
  fmt::print(stderr, "tickwire-sim: --seconds ends the run before {} of the file's {} events\n",
             late, scenario.events.size());
}

constexpr std::array scenario_options{"SCENARIO.toml",
                                      "--link",
                                      "--up",
                                      "--down",
                                      "--up-trace",
                                      "--down-trace",
                                      "--clients",
                                      "--seconds",
                                      "--behaviour",
                                      "--size",
                                      "--mode",
                                      "--teams",
                                      "--score-limit",
                                      "--time-limit",
                                      "--protocol",
                                      "--no-input-copies",
                                      "--no-lag-compensation",
                                      "--no-shared-prediction"};

void refuse_options(const cli::CommandLine& line, std::span<const char* const> names,
                    std::string_view reason) {
  for (const char* name : names) {
    if (line.given(name)) throw UsageError{fmt::format("{}, so leave out {}", reason, name)};
  }
}

void validate_compare_options(const cli::CommandLine& line) {
  constexpr std::array others{"--swarm", "--seed",     "--seeds",  "--expect",
                              "--json",  "--timeline", "--record", "--threads"};
  refuse_options(line, scenario_options, "--compare runs nothing");
  refuse_options(line, others, "--compare runs nothing");
}

void validate_replay_options(const cli::CommandLine& line) {
  constexpr std::array others{"--swarm",    "--seed",   "--seeds",   "--expect", "--html",
                              "--timeline", "--record", "--compare", "--threads"};
  refuse_options(line, scenario_options, "--replay only reads a file");
  refuse_options(line, others, "--replay only reads a file");
}

void validate_record_options(const SimOptions& options) {
  if (options.scenario.seeds > 1) {
    throw UsageError{"--record takes a single run, so choose one with --seed N --seeds 1"};
  }
  const auto replay = std::filesystem::absolute(options.record_file).lexically_normal();
  for (const std::string& report : {options.report.json, options.report.html}) {
    if (!report.empty() && std::filesystem::absolute(report).lexically_normal() == replay) {
      throw UsageError{"--record and the report name the same file; give each its own"};
    }
  }
}

void declare_file(cli::CommandLine& line, const char* flag, std::string& file, const char* help) {
  line.custom(flag, "FILE", help, [&file](const std::string& name) {
    if (name.empty() || name == "-") throw UsageError{"expected a file name"};
    file = name;
  });
}

void validate_swarm_options(const cli::CommandLine& line, const ScenarioOverrides& flags) {
  refuse_options(line, scenario_options, "--swarm generates its own scenarios");
  // The seed is written into a generated scenario, and TOML integers are signed 64-bit.
  const std::uint64_t max_first_seed = std::numeric_limits<std::int64_t>::max() - flags.seeds + 1;
  if (flags.seed > max_first_seed) {
    throw UsageError{fmt::format("with --swarm, --seed goes up to {}", max_first_seed)};
  }
}

std::string shell_quote(std::string_view word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=%.,:/";
  if (!word.empty() && word.find_first_not_of(plain) == word.npos) return std::string{word};

  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + '\'';
}

std::string command_without_seeds(std::span<char*> arguments) {
  std::string command;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string_view word = arguments[i];
    const std::string_view flag = word.substr(0, word.find('='));
    if (flag != "--seed" && flag != "--seeds" && flag != "--json" && flag != "--html" &&
        flag != "--record") {
      command += (i == 0 ? "" : " ") + shell_quote(word);
    } else if (flag == word) {
      ++i;
    }
  }
  return command;
}

}  // namespace

std::optional<SimOptions> read_options(int argc, char** argv) {
  SimOptions options{.command = command_without_seeds({argv, argv + argc})};
  std::string file;
  ScenarioOverrides flags;

  cli::CommandLine line{"tickwire-sim",
                        "Runs the real server and clients on a bad network, in virtual time."};
  line.text("SCENARIO.toml", "FILE", file, "The scenario to run; the options below override it");
  line.flag("--swarm", options.swarm,
            "Generate random links, behaviours and faults from each seed");
  declare(line, flags);
  line.integer("--threads", options.threads, 1, thread_limit,
               "The server's threads for over 100 clients; the report is the same for any number");
  options.report.declare(line);
  declare_file(line, "--record", options.record_file, "Write a replay of the run");
  declare_file(line, "--replay", options.replay_file,
               "Read a whole replay and report on it, and run nothing");
  line.pair("--compare", "BEFORE AFTER", options.compare,
            "Compare two files that --seeds and --json wrote, and run nothing");
  line.footer(bots::lab_help() + "\nExample: tickwire-sim --link bad --behaviour crowd --seeds 5");
  if (!line.parse(argc, argv)) return std::nullopt;
  options.report.validate(
      options.compare.empty()
          ? std::vector{file, flags.up_trace, flags.down_trace, options.replay_file}
          : options.compare);
  if (!options.replay_file.empty()) validate_replay_options(line);
  if (!options.compare.empty()) validate_compare_options(line);
  if (options.swarm) validate_swarm_options(line, flags);

  options.title = file.empty() ? "Simulation" : std::filesystem::path{file}.filename().string();
  Scenario& scenario = options.scenario;
  scenario = line.given("SCENARIO.toml") ? read_scenario(file) : Scenario{.groups = {{}}};
  override_groups(line, flags, scenario);
  override_run(line, flags, scenario);
  if (!options.record_file.empty()) validate_record_options(options);
  warn_of_skipped_events(scenario);
  for (const Expectation& check : options.report.expectations()) {
    scenario.expectations.push_back(check);
  }
  return options;
}

}  // namespace sim
