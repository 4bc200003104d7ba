#include "sim_tests/bench/virtual/timed_run.hpp"

#include <malloc.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <utility>

#include "net/base/inspection.hpp"
#include "net/base/ticks.hpp"
#include "net/lab/report/histogram.hpp"
#include "net/platform/worker_pool.hpp"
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

Duration real_time() {
  return std::chrono::steady_clock::now().time_since_epoch();
}

/// With several threads, no thread's CPU time gives the length of a tick.
using WorkClock = Duration (*)();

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
  CpuTimePlatform(Platform& machine, WorkClock clock)
      : ForwardingPlatform{machine}, clock_{clock} {}

  /// Set around each update. Afterwards the simulator stalls the server for the time that it took.
  void set_working(bool working) { began_ = working ? std::optional{clock_()} : std::nullopt; }

  [[nodiscard]] Time now() const override {
    return machine_.now() + (began_ ? clock_() - *began_ : Duration{});
  }

 private:
  WorkClock clock_;
  std::optional<Duration> began_;
};

class UpdateTimer {
 public:
  explicit UpdateTimer(WorkClock clock) : clock_{clock} {}

  /// Returns the time that the update took.
  Duration update(CubeServer& server, bool measured) {
    const Tick before = server.world().tick();
    const WorkerPool& workers = inspect(server).workers();
    const Duration shared_before = workers.shared_time();
    const Duration began = clock_();
    server.update();
    const Duration took = clock_() - began;

    if (!measured) return took;
    const Tick ticks = server.world().tick() - before;
    total_ += took;
    serial_ += took - (workers.shared_time() - shared_before);
    ticks_ += ticks;
    player_ticks_ += ticks * std::ssize(server.world().seats());
    if (ticks > 0) tick_ms_.add(in_ms(took), 1);
    return took;
  }

  [[nodiscard]] double us_per_client_second() const {
    const double player_seconds = static_cast<double>(player_ticks_) / cubes::Cubes::tick_rate;
    return in_ms(total_) * 1000 / player_seconds;
  }

  [[nodiscard]] double mean_tick_ms() const { return in_ms(total_) / static_cast<double>(ticks_); }
  /// The part of it that no worker could have taken over.
  [[nodiscard]] double serial_ms() const { return in_ms(serial_) / static_cast<double>(ticks_); }

  void add_to(std::vector<Figure>& figures) const {
    figures.push_back({"server.cpu_us_per_client_s", us_per_client_second()});
    figures.push_back({"server.tick_ms.p50", to_figure_value(tick_ms_.percentile(50))});
    figures.push_back({"server.tick_ms.p99", to_figure_value(tick_ms_.percentile(99))});
    figures.push_back({"server.tick_ms.max", to_figure_value(tick_ms_.max())});
  }

 private:
  WorkClock clock_;
  Duration total_{};
  Duration serial_{};
  Tick ticks_ = 0;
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
    const WorkClock clock = timing_.threads > 1 ? real_time : cpu_time;
    UpdateTimer timer{clock};
    std::uint64_t shed_snapshots = 0;

    const auto make_server = [&](const ServerOptions& options, Platform& machine) {
      options_ = options;
      Platform* platform = &machine;
      if (timing_.against || timing_.measure_heap || timing_.compare_threads) {
        platform = &recording.emplace(machine, log_);
      }
      if (timing_.charge_cpu_time) platform = &cpu_platform.emplace(*platform, clock);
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
    Report report = detail::simulate(scenario_, make_server, glue, {.threads = timing_.threads});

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

  [[nodiscard]] UpdateTimer replay(WorkClock clock, int threads) const {
    UpdateTimer timer{clock};
    replay_with(threads,
                [&](CubeServer& server) { timer.update(server, time_of(server) >= from_); });
    return timer;
  }

  /// In a replay nothing but the server allocates. The heap is read after each tick.
  void measure_heap(std::vector<Figure>& figures) const {
    const double without_server = heap_mb();
    double before = 0;
    double largest = 0;
    replay_with(timing_.threads, [&](CubeServer& server) {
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
  void replay_with(int threads, Update update_server) const {
    cubes::CubeRules rules{sim::read_settings(scenario_)};
    ReplayPlatform platform{log_};
    ServerOptions options = options_;
    options.threads = threads;
    CubeServer server{rules, options, platform};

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
    subject_cost = subject.replay(cpu_time, 1).us_per_client_second();
    reference_cost = reference.replay(cpu_time, 1).us_per_client_second();
  }
  std::ranges::sort(rounds, {}, [](auto round) { return round.first / round.second; });

  const auto [subject_cost, reference_cost] = rounds[rounds.size() / 2];
  figures.push_back({"alone.cpu_us_per_client_s", subject_cost});
  figures.push_back({"alone.against_us_per_client_s", reference_cost});
  figures.push_back({"alone.ratio", subject_cost / reference_cost});
}

// Also alternates, and reports the round with the median ratio.
void compare_threads(const TimedRun& run, int threads, std::vector<Figure>& figures) {
  struct Round {
    double one_ms = 0;
    double several_ms = 0;
    double serial_ms = 0;
  };
  std::array<Round, 3> rounds;
  for (Round& round : rounds) {
    const UpdateTimer one = run.replay(real_time, 1);
    const UpdateTimer several = run.replay(real_time, threads);
    round = {one.mean_tick_ms(), several.mean_tick_ms(), several.serial_ms()};
  }
  std::ranges::sort(rounds, {}, [](Round round) { return round.several_ms / round.one_ms; });

  const Round median = rounds[rounds.size() / 2];
  figures.push_back({"threads.one_tick_ms", median.one_ms});
  figures.push_back({"threads.tick_ms", median.several_ms});
  figures.push_back({"threads.ratio", median.several_ms / median.one_ms});
  figures.push_back({"threads.serial_percent", 100 * median.serial_ms / median.one_ms});
}

}  // namespace

Report run_timed(const Scenario& scenario, const TimingOptions& timing) {
  TimedRun subject{scenario, timing};
  Report report = subject.simulate();
  if (timing.measure_heap) subject.measure_heap(report.figures);
  if (timing.compare_threads) compare_threads(subject, timing.threads, report.figures);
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
