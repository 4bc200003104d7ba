#include "sim_tests/bench/virtual/timed_run.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <utility>

#include "net/base/ticks.hpp"
#include "net/lab/report/histogram.hpp"
#include "net/lab/report/metrics_table.hpp"
#include "sim_tests/bench/virtual/freshness_crew.hpp"
#include "sim_tests/bench/virtual/record_replay.hpp"
#include "sim_tests/sim/cube_run.hpp"

namespace bench {
namespace {

using namespace tickwire;
using CubeServer = Server<cubes::Cubes>;

Duration cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

Figure::Value or_nothing(std::optional<double> value) {
  return value ? Figure::Value{*value} : Figure::Value{};
}

/// A simulated machine whose clock also runs while the server works, as a real one does. On the
/// simulator's own clock an update takes no time, so the server could never find itself overloaded.
class ChargedMachine final : public Platform {
 public:
  explicit ChargedMachine(Platform& machine) : machine_{machine} {}

  /// The simulator then stalls the server for as long as the update took.
  void set_working(bool working) { began_ = working ? std::optional{cpu_time()} : std::nullopt; }

  [[nodiscard]] Time now() const override {
    return machine_.now() + (began_ ? cpu_time() - *began_ : Duration{});
  }
  void sleep_until(Time /*deadline*/) override {}
  std::unique_ptr<Socket> open(const SocketOptions& options) override {
    return machine_.open(options);
  }
  [[nodiscard]] std::vector<Address> broadcast_addresses() const override { return {}; }
  void fill_secret(std::span<std::byte> out) override { machine_.fill_secret(out); }

 private:
  Platform& machine_;
  std::optional<Duration> began_;
};

class Stopwatch {
 public:
  /// Gives the CPU time that the update took.
  Duration update(CubeServer& server, bool counts) {
    const Tick before = server.world().tick();
    const Duration began = cpu_time();
    server.update();
    const Duration took = cpu_time() - began;

    if (!counts) return took;
    const Tick ticks = server.world().tick() - before;
    total_ += took;
    player_ticks_ += ticks * std::ssize(server.world().seats());
    if (ticks > 0) tick_ms_.add(lab::in_ms(took), 1);
    return took;
  }

  [[nodiscard]] double us_per_client_second() const {
    const double player_seconds = static_cast<double>(player_ticks_) / cubes::Cubes::tick_rate;
    return lab::in_ms(total_) * 1000 / player_seconds;
  }

  void add_to(std::vector<Figure>& figures) const {
    figures.push_back({"server.cpu_us_per_client_s", us_per_client_second()});
    figures.push_back({"server.tick_ms.p50", or_nothing(tick_ms_.percentile(50))});
    figures.push_back({"server.tick_ms.p99", or_nothing(tick_ms_.percentile(99))});
    figures.push_back({"server.tick_ms.max", or_nothing(tick_ms_.max())});
  }

 private:
  Duration total_{};
  std::int64_t player_ticks_ = 0;
  lab::Histogram tick_ms_;
};

class TimedRun {
 public:
  TimedRun(const Scenario& scenario, const Timing& timing)
      : scenario_{scenario}, timing_{timing}, from_{scenario.length - timing.last} {}

  Report simulate() {
    cubes::CubeRules rules{sim::read_settings(scenario_)};
    WatchingCrew crew{timing_.watched ? std::optional{from_} : std::nullopt};
    std::optional<Recording> recording;
    std::optional<ChargedMachine> charged;
    Stopwatch stopwatch;
    std::uint64_t shed_snapshots = 0;

    const auto make_server = [&](const ServerOptions& options, Platform& machine) {
      options_ = options;
      Platform* platform = &machine;
      if (timing_.against) platform = &recording.emplace(machine, tape_);
      if (timing_.charged) platform = &charged.emplace(*platform);
      const auto server = std::make_shared<CubeServer>(rules, options, *platform);
      const auto update = [&, &server = *server](detail::ServerCore& /*core*/) {
        const Duration now = time_of(server);
        if (charged) charged->set_working(true);
        const Duration took = stopwatch.update(server, now >= from_ && now < scenario_.length);
        if (charged) charged->set_working(false);
        if (charged && now < scenario_.length) shed_snapshots = server.stats().shed_snapshots;
        if (recording && now < scenario_.length) {
          recording->end_update();
          bytes_sent_ = server.stats().bytes_sent;
        }
        return timing_.charged ? took : Duration{};
      };
      return detail::LabServer{
          .core = {server, &detail::TestAccess::core(*server)},
          .referee = [&, &world = server->world()](Meter& meter) { crew.referee(world, meter); },
          .update = update};
    };
    detail::CrewGlue<cubes::Cubes> glue{crew};
    Report report = detail::simulate(scenario_, make_server, glue, {});

    stopwatch.add_to(report.figures);
    if (charged) report.figures.push_back({"server.shed_snapshots", shed_snapshots});
    if (timing_.watched) {
      const Freshness& worst = crew.freshness();
      report.figures.push_back(
          {"freshness.nearest_updates_per_s", or_nothing(worst.nearest_updates_per_second)});
      report.figures.push_back({"freshness.longest_wait_ms", lab::in_ms(worst.longest_wait)});
    }
    return report;
  }

  /// Gives the cost per client.
  [[nodiscard]] double replay() const {
    cubes::CubeRules rules{sim::read_settings(scenario_)};
    Playback playback{tape_};
    CubeServer server{rules, options_, playback};
    Stopwatch stopwatch;

    for (const Tape::Update& update : tape_.updates) {
      playback.begin_update(update);
      stopwatch.update(server, time_of(server) >= from_);
    }
    if (server.stats().bytes_sent != bytes_sent_) throw Error{"the replay went another way"};
    return stopwatch.us_per_client_second();
  }

 private:
  static Duration time_of(CubeServer& server) {
    return TickRate{cubes::Cubes::tick_rate}.span(server.world().tick());
  }

  const Scenario& scenario_;
  const Timing& timing_;
  Duration from_;
  ServerOptions options_;
  Tape tape_;
  std::uint64_t bytes_sent_ = 0;
};

// By turns, so that a machine that changes pace moves both sides. The median round counts.
void compare_alone(const TimedRun& ours, const TimedRun& theirs, std::vector<Figure>& figures) {
  std::array<std::pair<double, double>, 5> rounds;
  for (auto& [our_cost, their_cost] : rounds) {
    our_cost = ours.replay();
    their_cost = theirs.replay();
  }
  std::ranges::sort(rounds, {}, [](auto round) { return round.first / round.second; });

  const auto [our_cost, their_cost] = rounds[rounds.size() / 2];
  figures.push_back({"alone.cpu_us_per_client_s", our_cost});
  figures.push_back({"alone.against_us_per_client_s", their_cost});
  figures.push_back({"alone.ratio", our_cost / their_cost});
}

}  // namespace

Report run_timed(const Scenario& scenario, const Timing& timing) {
  TimedRun ours{scenario, timing};
  Report report = ours.simulate();
  if (!timing.against) return report;

  TimedRun theirs{*timing.against, timing};
  const Report other = theirs.simulate();
  if (!other.passed()) report.failures.push_back("the other scenario: " + other.first_trouble());
  report.figures.push_back(
      {"server.against_us_per_client_s", or_nothing(other.number("server.cpu_us_per_client_s"))});
  compare_alone(ours, theirs, report.figures);
  return report;
}

}  // namespace bench
