#include "sim_tests/bench/virtual/timed_run.hpp"

#include <malloc.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <utility>

#include "net/base/ticks.hpp"
#include "net/lab/report/histogram.hpp"
#include "net/testing/forwarding_platform.hpp"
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

double heap_mb() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

Figure::Value to_figure_value(std::optional<double> value) {
  return value ? Figure::Value{*value} : Figure::Value{};
}

/// A simulated machine whose clock also advances by the server's CPU time, as a real clock does. On
/// the simulator's own clock an update takes no time, so the server would never detect overload.
class CpuTimePlatform final : public testing::ForwardingPlatform {
 public:
  using ForwardingPlatform::ForwardingPlatform;

  /// Set around each update. Afterwards the simulator stalls the server for the time that it took.
  void set_working(bool working) { began_ = working ? std::optional{cpu_time()} : std::nullopt; }

  [[nodiscard]] Time now() const override {
    return machine_.now() + (began_ ? cpu_time() - *began_ : Duration{});
  }

 private:
  std::optional<Duration> began_;
};

class UpdateTimer {
 public:
  /// Returns the CPU time that the update took.
  Duration update(CubeServer& server, bool measured) {
    const Tick before = server.world().tick();
    const Duration began = cpu_time();
    server.update();
    const Duration took = cpu_time() - began;

    if (!measured) return took;
    const Tick ticks = server.world().tick() - before;
    total_ += took;
    player_ticks_ += ticks * std::ssize(server.world().seats());
    if (ticks > 0) tick_ms_.add(in_ms(took), 1);
    return took;
  }

  [[nodiscard]] double us_per_client_second() const {
    const double player_seconds = static_cast<double>(player_ticks_) / cubes::Cubes::tick_rate;
    return in_ms(total_) * 1000 / player_seconds;
  }

  void add_to(std::vector<Figure>& figures) const {
    figures.push_back({"server.cpu_us_per_client_s", us_per_client_second()});
    figures.push_back({"server.tick_ms.p50", to_figure_value(tick_ms_.percentile(50))});
    figures.push_back({"server.tick_ms.p99", to_figure_value(tick_ms_.percentile(99))});
    figures.push_back({"server.tick_ms.max", to_figure_value(tick_ms_.max())});
  }

 private:
  Duration total_{};
  std::int64_t player_ticks_ = 0;
  lab::Histogram tick_ms_;
};

class TimedRun {
 public:
  TimedRun(const Scenario& scenario, const TimingOptions& timing)
      : scenario_{scenario}, timing_{timing}, from_{scenario.length - timing.measured_length} {}

  Report simulate() {
    cubes::CubeRules rules{sim::read_settings(scenario_)};
    FreshnessCrew crew{timing_.measure_freshness ? std::optional{from_} : std::nullopt};
    std::optional<RecordingPlatform> recording;
    std::optional<CpuTimePlatform> cpu_platform;
    UpdateTimer timer;
    std::uint64_t shed_snapshots = 0;

    const auto make_server = [&](const ServerOptions& options, Platform& machine) {
      options_ = options;
      Platform* platform = &machine;
      if (timing_.against || timing_.measure_heap) platform = &recording.emplace(machine, log_);
      if (timing_.charge_cpu_time) platform = &cpu_platform.emplace(*platform);
      const auto server = std::make_shared<CubeServer>(rules, options, *platform);
      const auto update = [&, &server = *server](detail::ServerCore& /*core*/) {
        const Duration now = time_of(server);
        if (cpu_platform) cpu_platform->set_working(true);
        const Duration took = timer.update(server, now >= from_ && now < scenario_.length);
        if (cpu_platform) cpu_platform->set_working(false);
        if (cpu_platform && now < scenario_.length) shed_snapshots = server.stats().shed_snapshots;
        if (recording && now < scenario_.length) {
          recording->end_update();
          bytes_sent_ = server.stats().bytes_sent;
        }
        return timing_.charge_cpu_time ? took : Duration{};
      };
      return detail::LabServer{
          .core = {server, &detail::TestAccess::core(*server)},
          .referee = [&, &world = server->world()](Meter& meter) { crew.referee(world, meter); },
          .update = update};
    };
    detail::CrewGlue<cubes::Cubes> glue{crew};
    Report report = detail::simulate(scenario_, make_server, glue, {});

    timer.add_to(report.figures);
    if (cpu_platform) report.figures.push_back({"server.shed_snapshots", shed_snapshots});
    if (timing_.measure_freshness) {
      const WorstStaleness& worst = crew.freshness();
      report.figures.push_back(
          {"freshness.nearest_updates_per_s", to_figure_value(worst.nearest_updates_per_second)});
      report.figures.push_back({"freshness.longest_wait_ms", in_ms(worst.max_wait)});
    }
    return report;
  }

  /// Returns the CPU time per client, in microseconds per second.
  [[nodiscard]] double replay() const {
    UpdateTimer timer;
    replay_with([&](CubeServer& server) { timer.update(server, time_of(server) >= from_); });
    return timer.us_per_client_second();
  }

  /// In a replay nothing but the server allocates. The heap is read after each tick.
  void measure_heap(std::vector<Figure>& figures) const {
    const double without_server = heap_mb();
    double before = 0;
    double largest = 0;
    replay_with([&](CubeServer& server) {
      const Duration began = time_of(server);
      server.update();
      if (time_of(server) == began) return;
      const double heap = heap_mb() - without_server;
      if (began < from_) before = largest = heap;
      largest = std::max(largest, heap);
    });

    figures.push_back({"heap.before_mb", before});
    figures.push_back({"heap.largest_mb", largest});
    figures.push_back({"heap.ratio", largest / before});
  }

 private:
  template <typename Update>
  void replay_with(Update update_server) const {
    cubes::CubeRules rules{sim::read_settings(scenario_)};
    ReplayPlatform platform{log_};
    CubeServer server{rules, options_, platform};

    for (const ServerInputLog::Update& update : log_.updates) {
      platform.begin_update(update);
      update_server(server);
    }
    if (server.stats().bytes_sent != bytes_sent_)
      throw Error{"the replay diverged: the server sent a different number of bytes"};
  }

  static Duration time_of(CubeServer& server) {
    return TickRate{cubes::Cubes::tick_rate}.span(server.world().tick());
  }

  const Scenario& scenario_;
  const TimingOptions& timing_;
  Duration from_;
  ServerOptions options_;
  ServerInputLog log_;
  std::uint64_t bytes_sent_ = 0;
};

// Alternates between the two, so that a change in the machine's speed affects both. Reports the
// round with the median ratio.
void compare_replays(const TimedRun& subject, const TimedRun& reference,
                     std::vector<Figure>& figures) {
  std::array<std::pair<double, double>, 5> rounds;
  for (auto& [subject_cost, reference_cost] : rounds) {
    subject_cost = subject.replay();
    reference_cost = reference.replay();
  }
  std::ranges::sort(rounds, {}, [](auto round) { return round.first / round.second; });

  const auto [subject_cost, reference_cost] = rounds[rounds.size() / 2];
  figures.push_back({"alone.cpu_us_per_client_s", subject_cost});
  figures.push_back({"alone.against_us_per_client_s", reference_cost});
  figures.push_back({"alone.ratio", subject_cost / reference_cost});
}

}  // namespace

Report run_timed(const Scenario& scenario, const TimingOptions& timing) {
  TimedRun subject{scenario, timing};
  Report report = subject.simulate();
  if (timing.measure_heap) subject.measure_heap(report.figures);
  if (!timing.against) return report;

  TimedRun reference{*timing.against, timing};
  const Report other = reference.simulate();
  if (!other.passed())
    report.failures.push_back("the --against scenario failed: " + other.first_trouble());
  report.figures.push_back({"server.against_us_per_client_s",
                            to_figure_value(other.number("server.cpu_us_per_client_s"))});
  compare_replays(subject, reference, report.figures);
  return report;
}

}  // namespace bench
