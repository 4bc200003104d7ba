#include "sim_tests/sim/swarm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "net/base/random.hpp"
#include "world/bots/behaviours.hpp"
#include "world/shared/modes.hpp"

namespace sim {
namespace {

using Ms = std::int64_t;

// A client that gets no answer in its first 5 s correctly gives up, so no fault starts that early.
constexpr Ms connect_grace = 6000;
constexpr Ms max_stall = 4000;
constexpr Ms end_margin = 500;
// A session survives 72 s of silence. This leaves enough time to reconnect over the slowest link.
constexpr Ms max_outage = 55'000;
constexpr Ms recovery_time = 25'000;

enum class SwarmFault {
  link,
  one_way,
  blackout,
  hold,
  freeze,
  change_port,
  change_ip,
  leave,
  count
};

constexpr std::string_view common_expectations = R"(
[[expect]]
that = [
  "chat.delivered == chat.expected",
  "chat.duplicated == 0",
  "chat.out_of_order == 0",
  "effects.repeated == 0",
  "gates.wrong_land == 0",
  "pickups.doubled == 0",
]
)";

double seconds(Ms time) {
  return static_cast<double>(time) / 1000;
}

// No statement draws two random numbers, because compilers evaluate a call's arguments in different
// orders.
class SwarmGenerator {
 public:
  explicit SwarmGenerator(std::uint64_t seed) : random_{seed ^ 0x5377'6172'6D00'0000} {
    // The seed is written out so that the text alone replays the run.
    std::string header = fmt::format("format = 1\nseed = {}\n", seed);
    if (random_.chance(0.1)) header += "lag_compensation = false\n";
    text += fmt::format("\n[game]\nsize = {}\n", pick(std::array{32, 33, 50, 64, 128}));
    const cubes::ModeInfo mode = pick(cubes::modes);
    text += fmt::format("mode = \"{}\"\n", mode.name);
    if (has_matches(mode.mode)) {
      // Short matches, so that faults also strike at the changes of phase.
      text += fmt::format("teams = {}\nscore_limit = 2\ntime_limit = 15\n", pick(std::array{0, 2}));
    }

    if (random_.chance(0.75)) {
      generate_long_outages();
    } else {
      generate_mixed_faults();
    }
    text = fmt::format("{}seconds = {}\n{}{}", header, seconds(length_), text, common_expectations);
  }

  std::string text;

 private:
  template <typename Choices>
  typename Choices::value_type pick(const Choices& choices) {
    return choices[random_.between(0, std::ssize(choices) - 1)];
  }

  /// A number from 1 to `max`. Small values are more likely.
  std::int64_t up_to(std::int64_t max) { return random_.between(1, random_.between(1, max)); }

  void add_event(Ms at, const std::string& action, const std::string& extra_keys) {
    text += fmt::format("\n[[event]]\nat = {}\ndo = \"{}\"\n{}", seconds(at), action, extra_keys);
  }

  /// A short run with faults of any kind, which may last until its end.
  void generate_mixed_faults() {
    length_ = 1000 * random_.between(10, 30);
    // Enable a random subset of the fault kinds. That stresses each one more than enabling them
    // all.
    for (int kind = 0; kind < static_cast<int>(SwarmFault::count); ++kind) {
      if (random_.chance(0.5)) fault_kinds_.push_back(static_cast<SwarmFault>(kind));
    }

    if (random_.chance(0.3)) add_stall();
    const std::int64_t groups = random_.between(1, 3);
    for (int group = 0; group < groups; ++group) add_group(std::string(1, "abc"[group]), group > 0);
  }

  /// Back-to-back outages. The players must then resume on their original link, before the lab
  /// heals it.
  void generate_long_outages() {
    const std::string up = playable_link();
    const std::string down = random_.chance(0.5) ? up : playable_link();
    text += fmt::format("\n[[group]]\nname = \"a\"\nclients = {}\n", random_.between(1, 3));
    text += fmt::format("behaviour = \"{}\"\nup = \"{}\"\ndown = \"{}\"\n",
                        pick(bots::behaviours).name, up, down);

    length_ = 2 * connect_grace;
    for (int rounds = random_.chance(0.2) ? 2 : 1; rounds > 0; --rounds) {
      // The outages end at a fixed time, so that the check below has the same text for many seeds.
      const Ms end = length_ + max_outage;
      length_ = end - random_.between(6000, max_outage);
      while (length_ < end) {
        const Ms length = std::min<std::int64_t>(random_.between(1000, 44'000), end - length_);
        add_outage(length_, length, up, down);
        length_ = std::min(length_ + length + (random_.chance(0.5) ? 0 : up_to(3000)), end);
      }
      length_ += recovery_time;
    }
    // A client that has not resumed scores 100%. Reordering on a high-latency link can cause about
    // 33% by itself.
    text += fmt::format("\n[[expect]]\nfrom = {}\nthat = \"interrupted_percent < 75\"\n",
                        seconds(length_ - 5000));
  }

  /// A link with high latency, low bandwidth or both, that is still good enough to play on.
  std::string playable_link() {
    std::string spec = fmt::format("delay {}ms", up_to(600));
    if (random_.chance(0.5)) spec += fmt::format(" {}ms", up_to(100));
    if (random_.chance(0.5)) spec += fmt::format(" loss {}%", up_to(25));
    if (random_.chance(0.2)) spec += fmt::format(" duplicate {}%", up_to(30));
    if (random_.chance(0.2)) spec += fmt::format(" reorder {}%", up_to(30));
    if (random_.chance(0.4)) spec += fmt::format(" rate {}kbit", 63 + up_to(200));
    return spec;
  }

  void add_outage(Ms at, Ms length, const std::string& up, const std::string& down) {
    if (random_.chance(0.25)) {
      const Ms when = at + random_.between(0, length);
      add_event(when, pick(std::array{"change_port", "change_ip"}), "");
    }
    if (random_.chance(0.6)) {
      return add_event(at, pick(std::array{"blackout", "hold", "freeze", "stall_server"}),
                       fmt::format("seconds = {}\n", seconds(length)));
    }

    const auto [direction, usual] = pick(std::array{std::pair{"up", up}, std::pair{"down", down}});
    add_event(at, "link", fmt::format("{} = \"loss 100%\"\n", direction));
    add_event(at + length, "link", fmt::format("{} = \"{}\"\n", direction, usual));
  }

  void add_stall() {
    const Ms at = random_.between(connect_grace, length_ - end_margin);
    const Ms length = up_to(max_stall);
    add_event(at, "stall_server", fmt::format("seconds = {}\n", seconds(length)));
    stall_ = {at, at + length};
  }

  /// A `rough` link is one on which a client can stay connected, but might fail to join.
  std::string link(bool rough) {
    std::string spec = fmt::format("delay {}ms", up_to(rough ? 900 : 250));
    if (random_.chance(0.6)) spec += fmt::format(" {}ms", up_to(rough ? 400 : 80));
    if (random_.chance(0.6)) {
      spec += fmt::format(" loss {}%", up_to(rough ? 70 : 30));
    } else if (random_.chance(0.5)) {
      spec += fmt::format(" loss gemodel {}% {}%", up_to(rough ? 10 : 3), rough ? 10 : 50);
    }
    if (random_.chance(0.3)) spec += fmt::format(" duplicate {}%", up_to(100));
    if (random_.chance(0.3)) spec += fmt::format(" reorder {}%", up_to(50));
    if (random_.chance(0.2)) spec += fmt::format(" rate {}kbit", (rough ? 16 : 64) + up_to(500));
    if (rough && random_.chance(0.2)) spec += fmt::format(" limit {}", up_to(50));
    return spec;
  }

  std::string links(bool rough) {
    const std::string up = link(rough);
    return fmt::format("up = \"{}\"\ndown = \"{}\"\n", up, link(rough));
  }

  void add_group(const std::string& name, bool may_join_late) {
    Ms arrival =
        may_join_late && random_.chance(0.4) ? random_.between(1, length_ - end_margin) : 0;
    if (arrival > stall_[0] - connect_grace && arrival < stall_[1]) arrival = 0;
    const int clients = random_.chance(0.3) ? 2 : 1;

    text += fmt::format("\n[[group]]\nname = \"{}\"\nclients = {}\nbehaviour = \"{}\"\n", name,
                        arrival == 0 ? clients : 0, pick(bots::behaviours).name);
    text += links(false);
    if (random_.chance(0.15)) text += "input_copies = false\n";
    if (random_.chance(0.15)) text += "shared_prediction = false\n";
    if (random_.chance(0.2))
      text += fmt::format("drift_ppm = {}\n", random_.between(-50'000, 50'000));

    const std::string target_keys = fmt::format("group = \"{}\"\n", name);
    if (arrival > 0)
      add_event(arrival, "join", fmt::format("{}clients = {}\n", target_keys, clients));
    if (fault_kinds_.empty() || arrival + connect_grace > length_ - end_margin) return;
    for (std::int64_t faults = random_.between(0, 6); faults > 0; --faults) {
      const Ms at = random_.between(arrival + connect_grace, length_ - end_margin);
      add_fault(at, random_.chance(0.5) ? target_keys : target_keys + "clients = 1\n");
    }
  }

  void add_fault(Ms at, const std::string& target_keys) {
    const auto lasting = [&](Ms max) {
      return fmt::format("{}seconds = {}\n", target_keys, seconds(up_to(max)));
    };
    switch (pick(fault_kinds_)) {
      case SwarmFault::link:
        return add_event(at, "link", target_keys + links(true));
      case SwarmFault::one_way:
        return add_event(at, "link",
                         target_keys + pick(std::array{"up", "down"}) + " = \"loss 100%\"\n");
      case SwarmFault::blackout:
        return add_event(at, "blackout", lasting(30'000));
      case SwarmFault::hold:
        return add_event(at, "hold", lasting(15'000));
      case SwarmFault::freeze:
        return add_event(at, "freeze", lasting(30'000));
      case SwarmFault::change_port:
        return add_event(at, "change_port", target_keys);
      case SwarmFault::change_ip:
        return add_event(at, "change_ip", target_keys);
      default:
        return add_event(at, "leave", target_keys);
    }
  }

  tickwire::Random random_;
  Ms length_ = 0;
  std::vector<SwarmFault> fault_kinds_;
  /// The start and end of the server's stall.
  std::array<Ms, 2> stall_{};
};

}  // namespace

std::string generate_swarm_scenario(std::uint64_t seed) {
  return SwarmGenerator{seed}.text;
}

}  // namespace sim
