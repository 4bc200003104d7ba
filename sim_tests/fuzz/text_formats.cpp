// The fuzz targets for text that users write: links, traces and scenarios. Input that parses is
// also run.
#include <algorithm>

#include "client/bots/cube_crew.hpp"
#include "net/lab/report/recorder.hpp"
#include "net/netsim/link_queue.hpp"
#include "net/testing/scratch_folder.hpp"
#include "sim_tests/fuzz/targets.hpp"
#include "sim_tests/sim/cube_run.hpp"
#include "sim_tests/sim/swarm.hpp"

namespace fuzz {
namespace {

using namespace std::chrono_literals;
using namespace tickwire;

testing::ScratchFolder& scratch() {
  static testing::ScratchFolder folder;
  return folder;
}

void send_through(const Link& link) {
  LinkQueue queue{link, 1, Time{}};
  for (Time now{}; now < Time{20ms}; now += 1ms) {
    queue.push(now, {.bytes = std::vector<std::byte>(700)});
  }
  while (const std::optional<Time> due = queue.next_due()) {
    check_invariant(*due >= Time{}, "nothing arrives before it was sent");
    while (queue.pop(*due)) continue;
  }
}

// Without a slash, literal or escaped, a scenario cannot name a file outside its own folder.
bool stays_in_folder(std::string_view text) {
  return std::ranges::none_of(std::array{"/", "\\u", "\\U", "\\x"},
                              [&](const char* part) { return text.find(part) != text.npos; });
}

bool quick_to_run(const Scenario& scenario) {
  const auto large_group = [](const Scenario::Group& group) { return group.clients > 2; };
  const auto large_join = [](const Scenario::Event& event) {
    return event.kind == Scenario::Event::Kind::join && (event.every || event.clients > 2);
  };
  return scenario.length <= 1s && sim::read_settings(scenario).size == cubes::min_size &&
         std::ranges::none_of(scenario.groups, large_group) &&
         std::ranges::none_of(scenario.events, large_join);
}

void report_without_running(const Scenario& scenario) {
  lab::RunDescription run{.expectations = scenario.expectations};
  for (const Scenario::Group& group : scenario.groups) run.group_names.push_back(group.name);
  const Report report = lab::Recorder{bots::CubeCrew{}.vocabulary(), run}.report({});
  check_invariant(!to_json(report).empty() && !summary(report).empty(), "a report can be written");
}

}  // namespace

bool feed_link(std::string_view input) {
  Link link;
  try {
    link = parse_link(input);
  } catch (const UsageError&) {
    return false;
  }
  const std::string spec = to_string(link);
  check_invariant(to_string(parse_link(spec)) == spec, "a printed link parses to the same link");
  send_through(link);
  return true;
}

bool feed_trace(std::string_view input) {
  Link link;
  try {
    link.trace = read_trace(scratch().write("input.trace", input));
  } catch (const UsageError&) {
    return false;
  }
  send_through(link);
  return true;
}

bool feed_scenario(std::string_view input) {
  static const auto trace = scratch().write("ride.trace", "1\n5\n5\n12\n");
  if (!stays_in_folder(input)) return false;

  try {
    const Scenario scenario = read_scenario(scratch().write("input.toml", input));
    report_without_running(scenario);
    if (!quick_to_run(scenario)) return true;

    for (const std::string& failure : sim::simulate_cubes(scenario, {}).failures) {
      check_invariant(!failure.starts_with("an exception"), "no scenario makes the game throw");
    }
    return true;
  } catch (const UsageError&) {
    return false;
  }
}

Seeds link_seeds() {
  Seeds seeds{"delay 1.5 s 20us loss random 1% duplicate 2% reorder 3% rate 64kbit limit 10",
              "sudo tc qdisc add dev eth0 root netem delay 9ms 2ms 25% distribution pareto seed 3",
              "delay 1ms loss state 1 2 3 4 5 corrupt 6% 7% reorder 8% 9% gap 2 rate 1mbit -4 48 5",
              "qdisc netem 8001: root refcnt 2 loss gemodel p 1% r 2% 1-h 3% 1-k 4%"};
  for (const LinkProfile& profile : link_profiles()) {
    seeds.insert(seeds.end(), {std::string{profile.name}, std::string{profile.words}});
  }
  return seeds;
}

Seeds trace_seeds() {
  return {"0\n5\n5\n12\n", "\xEF\xBB\xBF 1\r\n\r\n86400000"};
}

Seeds scenario_seeds() {
  return {sim::generate_swarm_scenario(1), sim::generate_swarm_scenario(2), R"(format = 1
seconds = 0.3
seeds = 2
seeds_may_miss = 1
lag_compensation = false
game = {mode = "coop", size = 32}
group = [{name = "a", behaviour = "play", up = "wifi", down_trace = "ride.trace", drift_ppm = 50}]
event = [{at = 0.1, do = "hold", seconds = 0.02, every = 0.05, until = 0.25, clients = 1}]

[[expect]]
group = "a"
from = 0.1
until = 0.2
that = ["shots.hit >= 0.5 * shots.aimed", "converged == true", "view.age_ms.p99 < 1e3"]
)"};
}

}  // namespace fuzz
