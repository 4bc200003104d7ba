// The parts of the lab's interface that do not depend on a game's types. Use a Meter only on the
// thread of its run. The other types are plain values, which any thread may copy.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickwire/client_types.hpp"
#include "tickwire/scenario.hpp"

namespace tickwire {

/// The behaviour names and report keys that a game adds to the lab.
struct Vocabulary {
  /// The kinds of bot that a scenario may ask for. The first is the default. If the list is empty,
  /// any name is accepted.
  std::vector<std::string> behaviours{};
  /// The report keys of counters, such as "chat.delivered". Bots add to them with `Meter::count`.
  std::vector<std::string> counts{};
  /// The report keys of *spreads*. A spread is a distribution of samples, reported as KEY.p50,
  /// KEY.p95, KEY.p99 and KEY.max. Bots add to them with `Meter::sample`.
  std::vector<std::string> spreads{};
  /// Counters that only `Crew::referee` adds to. The report of `run_bots` omits them.
  std::vector<std::string> referee_counts{};
  /// The report's `prediction.error` is the size of a correction divided by this.
  double units_per_tile = 1;
};

/// Records one bot's measurements for the report. It is valid for the whole run, even after the bot
/// is destroyed. Using a key that is not in the Vocabulary throws std::logic_error.
class Meter {
 public:
  virtual ~Meter() = default;

  /// The time since the run began. It is the same for all bots, whatever their clocks' drift.
  [[nodiscard]] virtual Duration now() const = 0;
  /// True while the run is *settling*: its time is up, and the lab is only waiting for the data in
  /// flight. Bots should start nothing new.
  [[nodiscard]] virtual bool settling() const = 0;

  /// Adds one to a counter. `when` is the time to attribute the event to, and may be in the past.
  virtual void count(std::string_view key, Duration when) = 0;
  /// Adds a sample to a spread. Ignored while the run is settling.
  virtual void sample(std::string_view key, double value) = 0;

  /// Adds the milliseconds since `began` to a spread. Unlike `sample`, it also works while
  /// settling, and then measures up to the run's end, so that the longest waits are not left out.
  virtual void sample_wait(std::string_view key, Duration began) {
    sample(key, std::chrono::duration<double, std::milli>{now() - began}.count());
  }

  /// Reports a broken invariant, which fails the run.
  virtual void violation(std::string_view what) = 0;
};

/// A *role* holds the parameters of one bot. A copy is valid until the run ends.
struct Role {
  /// The bot's number, from 0, in order of connecting.
  int index = 0;
  /// The number of clients that the run starts with.
  int clients = 1;
  /// The kind of bot that the scenario or the BotOptions asked for.
  std::string behaviour;
  /// This bot's random seed, derived from the run's seed.
  std::uint64_t seed = 0;
  Meter& meter;
};

struct RunOptions {
  /// Fills Report::timeline.
  bool timeline = false;
  /// Called often, with the run's time so far. Returning false ends the run early.
  std::function<bool(Duration)> keep_going{};
  /// Enables the simulator's checker. It fails the run, naming the tick and the field, if `move` or
  /// the shared `step` is not deterministic, or if serialization changes a record or message. The
  /// checker runs each of those calls up to four more times.
  bool check_game = true;
  /// Records what `to_html` plots. Unlike `timeline`, its memory does not grow with the run.
  bool plots = false;
  /// If set, `simulate` records a replay in this file, and the run fails if that is not possible.
  std::string record_file{};
  /// The `ServerOptions::threads` of the simulated server. It does not change the report.
  int threads = 1;
};

/// The options of `run_bots`.
struct BotOptions {
  /// The options of every bot's client. Each client's `link_seed` is derived from `seed` below.
  ClientOptions client{};
  int count = 1;
  /// If empty, the bots play until `RunOptions::keep_going` returns false.
  std::optional<Duration> length{};
  /// Empty for the game's default.
  std::string behaviour{};
  std::uint64_t seed = 1;
  std::vector<Expectation> expectations{};
  /// Called once, when the first bot has learned how secure its connection is.
  std::function<void(const ServerSecurity&)> on_security{};
  /// How many of the bots, the last to join, are *light*: cheap clients that load a server as any
  /// other does. They share sockets, need encryption, predict nothing and see no entities.
  int light = 0;
};

}  // namespace tickwire
