// What the lab should simulate: who plays on which link, what befalls them, and what should hold.
// Plain values, which any thread may copy. docs/loss-testing.md describes the file format.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickwire/client_types.hpp"
#include "tickwire/link.hpp"
#include "tickwire/types.hpp"

namespace tickwire {

/// Words that the lab or the game checks before a run.
struct Phrase {
  std::string text{};
  /// "FILE:LINE", for the error. Empty if they come from no file.
  std::string origin{};

  /// The text without the spaces around it, and in lower case.
  [[nodiscard]] std::string word() const;

  /// Throws a UsageError that starts with the origin.
  [[noreturn]] void refuse(std::string_view why) const;
};

struct Expectation {
  /// Such as "view.stalled_percent <= 1" or "shots.hit >= 0.98 * shots.aimed".
  Phrase check{};
  /// Empty for all clients.
  std::string group{};
  Duration from{};
  std::optional<Duration> until{};
};

struct Scenario {
  /// The limits of a file.
  static constexpr Duration longest = std::chrono::hours{24 * 7};
  static constexpr int most_seeds = 100'000;

  struct Group {
    /// A group without a name is left out of the report's `groups`.
    std::string name{};
    int clients = 8;
    TwoWayLink link{};
    /// Empty for the game's default.
    Phrase behaviour{};
    Aids aids{};
    /// Unless it is given, each clock is off by a seeded amount of up to 200 ppm.
    std::optional<std::int64_t> drift_ppm{};
  };

  struct Event {
    enum class Kind { link, blackout, hold, freeze, join, leave, change_port, change_ip, stall };

    Kind kind = Kind::link;
    Duration at{};
    /// Of a blackout, a hold, a freeze or a stall.
    Duration length{};
    /// Repeats it, before `until`.
    std::optional<Duration> every{};
    std::optional<Duration> until{};
    /// Empty for every group.
    std::string group{};
    /// How many join, or else how many of the group it befalls, taking those present longest.
    /// By default one joins, and all else befalls the whole group.
    std::optional<int> clients{};
    /// The directions that `link` changes. A trace stays.
    std::optional<Link> up{};
    std::optional<Link> down{};
  };

  Duration length = std::chrono::seconds{60};
  std::uint64_t seed = 1;
  /// For whoever calls `simulate`: how many seeds to run from `seed` on, and on how many of them an
  /// expectation may be missed.
  int seeds = 1;
  int seeds_may_miss = 0;

  bool lag_compensation = true;
  /// The [game] table, which means nothing to the lab.
  std::map<std::string, Phrase> game{};

  std::vector<Group> groups{};
  std::vector<Event> events{};
  std::vector<Expectation> expectations{};
};

/// Throws UsageError, naming the file, the line and what was expected.
Scenario read_scenario(const std::filesystem::path& file);

/// The text of a scenario file that replays `Client::link_history`: its delay, jitter, loss and
/// outages over time, and nothing else. Throws Error if too little has been measured.
std::string capture_scenario(const LinkHistory& history, std::string_view behaviour = {});

}  // namespace tickwire
