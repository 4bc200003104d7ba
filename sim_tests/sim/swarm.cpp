#include "sim_tests/sim/swarm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "client/bots/behaviours.hpp"
#include "net/base/random.hpp"

namespace sim {
namespace {

using Ms = std::int64_t;

// A client that hears nothing in its first 5 s rightly gives up, so no fault comes that soon.
constexpr Ms grace = 6000;
constexpr Ms longest_stall = 4000;
constexpr Ms last_moment = 500;
// Of the 72 s that a session outlasts, this leaves enough to dial again over the longest path.
constexpr Ms longest_outage = 55'000;
constexpr Ms recovery = 25'000;

enum class Fault { link, one_way, blackout, hold, freeze, change_port, change_ip, leave, count };

constexpr std::string_view promises = R"(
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

// No statement rolls twice, since compilers differ in the order of a call's arguments.
class Swarm {
 public:
  explicit Swarm(std::uint64_t seed) : dice_{seed ^ 0x5377'6172'6D00'0000} {
    // The seed is written out so that the text alone replays the run.
    std::string top = fmt::format("format = 1\nseed = {}\n", seed);
    if (dice_.chance(0.1)) top += "lag_compensation = false\n";
    text += fmt::format("\n[game]\nsize = {}\n", pick(std::array{32, 33, 50, 64, 128}));
    text += fmt::format("mode = \"{}\"\n", pick(std::array{"coop", "sandbox"}));

    if (dice_.chance(0.75)) {
      draw_long_outages();
    } else {
      draw_mixed_faults();
    }
    text = fmt::format("{}seconds = {}\n{}{}", top, seconds(length_), text, promises);
  }

  std::string text;

 private:
  template <typename Choices>
  typename Choices::value_type pick(const Choices& choices) {
    return choices[dice_.between(0, std::ssize(choices) - 1)];
  }

  /// Small values are likelier.
  std::int64_t up_to(std::int64_t most) { return dice_.between(1, dice_.between(1, most)); }

  void add_event(Ms at, const std::string& action, const std::string& more) {
    text += fmt::format("\n[[event]]\nat = {}\ndo = \"{}\"\n{}", seconds(at), action, more);
  }

  /// A short run with faults of any kind, which may last until its end.
  void draw_mixed_faults() {
    length_ = 1000 * dice_.between(10, 30);
    // A run with only some kinds of fault drives each of them further than a run with all.
    for (int kind = 0; kind < static_cast<int>(Fault::count); ++kind) {
      if (dice_.chance(0.5)) kinds_.push_back(static_cast<Fault>(kind));
    }

    if (dice_.chance(0.3)) add_stall();
    const std::int64_t groups = dice_.between(1, 3);
    for (int group = 0; group < groups; ++group) add_group(std::string(1, "abc"[group]), group > 0);
  }

  /// Outages back to back, from which the players must return on the link as it was.
  void draw_long_outages() {
    const std::string up = path();
    const std::string down = dice_.chance(0.5) ? up : path();
    text += fmt::format("\n[[group]]\nname = \"a\"\nclients = {}\n", dice_.between(1, 3));
    text += fmt::format("behaviour = \"{}\"\nup = \"{}\"\ndown = \"{}\"\n",
                        pick(bots::behaviours).name, up, down);

    length_ = 2 * grace;
    for (int rounds = dice_.chance(0.2) ? 2 : 1; rounds > 0; --rounds) {
      // They end at a fixed time, so that seeds share the check below.
      const Ms end = length_ + longest_outage;
      length_ = end - dice_.between(6000, longest_outage);
      while (length_ < end) {
        const Ms length = std::min(dice_.between(1000, 44'000), end - length_);
        add_outage(length_, length, up, down);
        length_ = std::min(length_ + length + (dice_.chance(0.5) ? 0 : up_to(3000)), end);
      }
      length_ += recovery;
    }
    // One who is not back has 100. Reordering on a long path can cause a third by itself.
    text += fmt::format("\n[[expect]]\nfrom = {}\nthat = \"interrupted_percent < 75\"\n",
                        seconds(length_ - 5000));
  }

  /// Long, narrow or both, but wide enough to play on.
  std::string path() {
    std::string words = fmt::format("delay {}ms", up_to(600));
    if (dice_.chance(0.5)) words += fmt::format(" {}ms", up_to(100));
    if (dice_.chance(0.5)) words += fmt::format(" loss {}%", up_to(25));
    if (dice_.chance(0.2)) words += fmt::format(" duplicate {}%", up_to(30));
    if (dice_.chance(0.2)) words += fmt::format(" reorder {}%", up_to(30));
    if (dice_.chance(0.4)) words += fmt::format(" rate {}kbit", 63 + up_to(200));
    return words;
  }

  void add_outage(Ms at, Ms length, const std::string& up, const std::string& down) {
    if (dice_.chance(0.25)) {
      const Ms when = at + dice_.between(0, length);
      add_event(when, pick(std::array{"change_port", "change_ip"}), "");
    }
    if (dice_.chance(0.6)) {
      return add_event(at, pick(std::array{"blackout", "hold", "freeze", "stall_server"}),
                       fmt::format("seconds = {}\n", seconds(length)));
    }

    const auto [direction, usual] = pick(std::array{std::pair{"up", up}, std::pair{"down", down}});
    add_event(at, "link", fmt::format("{} = \"loss 100%\"\n", direction));
    add_event(at + length, "link", fmt::format("{} = \"{}\"\n", direction, usual));
  }

  void add_stall() {
    const Ms at = dice_.between(grace, length_ - last_moment);
    const Ms length = up_to(longest_stall);
    add_event(at, "stall_server", fmt::format("seconds = {}\n", seconds(length)));
    stall_ = {at, at + length};
  }

  /// A rough link is one that a client can stay on, though it might not get in.
  std::string link(bool rough) {
    std::string words = fmt::format("delay {}ms", up_to(rough ? 900 : 250));
    if (dice_.chance(0.6)) words += fmt::format(" {}ms", up_to(rough ? 400 : 80));
    if (dice_.chance(0.6)) {
      words += fmt::format(" loss {}%", up_to(rough ? 70 : 30));
    } else if (dice_.chance(0.5)) {
      words += fmt::format(" loss gemodel {}% {}%", up_to(rough ? 10 : 3), rough ? 10 : 50);
    }
    if (dice_.chance(0.3)) words += fmt::format(" duplicate {}%", up_to(100));
    if (dice_.chance(0.3)) words += fmt::format(" reorder {}%", up_to(50));
    if (dice_.chance(0.2)) words += fmt::format(" rate {}kbit", (rough ? 16 : 64) + up_to(500));
    if (rough && dice_.chance(0.2)) words += fmt::format(" limit {}", up_to(50));
    return words;
  }

  std::string links(bool rough) {
    const std::string up = link(rough);
    return fmt::format("up = \"{}\"\ndown = \"{}\"\n", up, link(rough));
  }

  void add_group(const std::string& name, bool may_come_late) {
    Ms arrival = may_come_late && dice_.chance(0.4) ? dice_.between(1, length_ - last_moment) : 0;
    if (arrival > stall_[0] - grace && arrival < stall_[1]) arrival = 0;
    const int clients = dice_.chance(0.3) ? 2 : 1;

    text += fmt::format("\n[[group]]\nname = \"{}\"\nclients = {}\nbehaviour = \"{}\"\n", name,
                        arrival == 0 ? clients : 0, pick(bots::behaviours).name);
    text += links(false);
    if (dice_.chance(0.15)) text += "input_copies = false\n";
    if (dice_.chance(0.2)) text += fmt::format("drift_ppm = {}\n", dice_.between(-50'000, 50'000));

    const std::string whom = fmt::format("group = \"{}\"\n", name);
    if (arrival > 0) add_event(arrival, "join", fmt::format("{}clients = {}\n", whom, clients));
    if (kinds_.empty() || arrival + grace > length_ - last_moment) return;
    for (std::int64_t faults = dice_.between(0, 6); faults > 0; --faults) {
      const Ms at = dice_.between(arrival + grace, length_ - last_moment);
      add_fault(at, dice_.chance(0.5) ? whom : whom + "clients = 1\n");
    }
  }

  void add_fault(Ms at, const std::string& whom) {
    const auto lasting = [&](Ms most) {
      return fmt::format("{}seconds = {}\n", whom, seconds(up_to(most)));
    };
    switch (pick(kinds_)) {
      case Fault::link:
        return add_event(at, "link", whom + links(true));
      case Fault::one_way:
        return add_event(at, "link", whom + pick(std::array{"up", "down"}) + " = \"loss 100%\"\n");
      case Fault::blackout:
        return add_event(at, "blackout", lasting(30'000));
      case Fault::hold:
        return add_event(at, "hold", lasting(15'000));
      case Fault::freeze:
        return add_event(at, "freeze", lasting(30'000));
      case Fault::change_port:
        return add_event(at, "change_port", whom);
      case Fault::change_ip:
        return add_event(at, "change_ip", whom);
      default:
        return add_event(at, "leave", whom);
    }
  }

  tickwire::Dice dice_;
  Ms length_ = 0;
  std::vector<Fault> kinds_;
  /// Its start and its end.
  std::array<Ms, 2> stall_{};
};

}  // namespace

std::string draw_swarm(std::uint64_t seed) {
  return Swarm{seed}.text;
}

}  // namespace sim
