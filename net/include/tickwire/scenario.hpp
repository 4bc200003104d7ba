// A *scenario* describes one simulation: groups of clients and their links, timed events such as
// outages, and the expected results. These are plain values, which any thread may copy.
// docs/loss-testing.md describes the file format.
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

/// A *phrase* is a text value together with its source location. The lab or the game validates it
/// before the run, and an error can then point to the line in the scenario file.
struct Phrase {
  std::string text{};
  /// "FILE:LINE", or empty if the text did not come from a file.
  std::string origin{};

  /// The text, trimmed and in lower case.
  [[nodiscard]] std::string word() const;

  /// Throws a UsageError that starts with the origin.
  [[noreturn]] void refuse(std::string_view why) const;
};

/// An assertion about the report. The run does not pass unless it holds.
struct Expectation {
  /// Such as "view.stalled_percent <= 1" or "shots.hit >= 0.98 * shots.aimed".
  Phrase check{};
  /// The group whose figures are checked. Empty for all clients.
  std::string group{};
  /// The time range whose figures are checked. The default is the whole run.
  Duration from{};
  std::optional<Duration> until{};
};

struct Scenario {
  /// The highest `length` and `seeds` that a scenario file may give.
  static constexpr Duration longest = std::chrono::hours{24 * 7};
  static constexpr int most_seeds = 100'000;

  /// Clients that have the same link and behaviour.
  struct Group {
    /// A group without a name is left out of the report's `groups`.
    std::string name{};
    int clients = 8;
    TwoWayLink link{};
    /// Empty for the game's default.
    Phrase behaviour{};
    Aids aids{};
    /// How much too fast the clients' clocks run. If empty, each has a random drift of up to 200
    /// ppm.
    std::optional<std::int64_t> drift_ppm{};
    Encryption encryption = Encryption::preferred;
  };

  struct Event {
    enum class Kind { link, blackout, hold, freeze, join, leave, change_port, change_ip, stall };

    Kind kind = Kind::link;
    Duration at{};
    /// How long a blackout, hold, freeze or stall lasts.
    Duration length{};
    /// If set, the event repeats at this interval, up to but not including `until`.
    std::optional<Duration> every{};
    std::optional<Duration> until{};
    /// Empty for every group.
    std::string group{};
    /// For `join`, how many clients join; the default is one. For other kinds, how many of the
    /// group are affected, starting with those present longest; the default is the whole group.
    std::optional<int> clients{};
    /// For `link`, the new conditions in each direction that changes. An existing trace is kept.
    std::optional<Link> up{};
    std::optional<Link> down{};
    /// Of a blackout or a hold.
    TwoWayLink::Direction direction = TwoWayLink::Direction::both;
  };

  Duration length = std::chrono::seconds{60};
  std::uint64_t seed = 1;
  /// How many consecutive seeds to run, starting at `seed`, and how many of those runs may miss an
  /// expectation. `simulate` ignores both fields: its caller writes the loop.
  int seeds = 1;
  int seeds_may_miss = 0;

  bool lag_compensation = true;
  /// The file's [game] table. The lab ignores it, so a game can use it for its own settings.
  std::map<std::string, Phrase> game{};

  std::vector<Group> groups{};
  std::vector<Event> events{};
  std::vector<Expectation> expectations{};
};

/// Reads a TOML scenario file. Throws a UsageError with the file, the line and what was expected.
Scenario read_scenario(const std::filesystem::path& file);

/// Returns the text of a scenario file that reproduces a `Client::link_history`. It contains only
/// the delay, jitter, loss and outages over time. Throws Error if the history is too short.
std::string capture_scenario(const LinkHistory& history, std::string_view behaviour = {});

}  // namespace tickwire
