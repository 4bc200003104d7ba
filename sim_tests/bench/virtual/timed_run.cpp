#include "timed_run.hpp"

#include <ctime>

#include "lab/histogram.hpp"
#include "lab/ledger.hpp"
#include "session/timeline.hpp"
#include "sim_tests/sim/cube_run.hpp"
#include "watching_crew.hpp"

namespace bench {
namespace {

using namespace tickwire;

Duration cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

Figure::Value or_nothing(std::optional<double> value) {
  return value ? Figure::Value{*value} : Figure::Value{};
}

class Stopwatch {
 public:
  /// Gives the CPU time that the update took.
  Duration update(Server<cubes::Cubes>& server, bool counts) {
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

  void add_to(std::vector<Figure>& figures) const {
    const double player_seconds = static_cast<double>(player_ticks_) / cubes::Cubes::tick_rate;
    figures.push_back({"server.cpu_us_per_client_s", lab::in_ms(total_) * 1000 / player_seconds});
    figures.push_back({"server.tick_ms.p50", or_nothing(tick_ms_.percentile(50))});
    figures.push_back({"server.tick_ms.p99", or_nothing(tick_ms_.percentile(99))});
    figures.push_back({"server.tick_ms.max", or_nothing(tick_ms_.max())});
  }

 private:
  Duration total_{};
  std::int64_t player_ticks_ = 0;
  lab::Histogram tick_ms_;
};

}  // namespace

Report run_timed(const Scenario& scenario, const Timing& timing) {
  cubes::CubeRules rules{sim::read_settings(scenario)};
  WatchingCrew crew{timing.watched ? std::optional{timing.from} : std::nullopt};
  Stopwatch stopwatch;

  const auto make_server = [&](const ServerOptions& options, Platform& platform) {
    const auto server = std::make_shared<Server<cubes::Cubes>>(rules, options, platform);
    const auto update = [&, &server = *server](detail::ServerCore& /*core*/) {
      const Duration now = TickRate{cubes::Cubes::tick_rate}.span(server.world().tick());
      const Duration took = stopwatch.update(server, now >= timing.from && now < scenario.length);
      return timing.charged ? took : Duration{};
    };
    return detail::LabServer{
        .core = {server, &server->core()},
        .referee = [&, &world = server->world()](Meter& meter) { crew.referee(world, meter); },
        .update = update};
  };
  Report report = detail::simulate(scenario, make_server, crew, {});

  stopwatch.add_to(report.figures);
  if (timing.watched) {
    const Freshness& worst = crew.freshness();
    report.figures.push_back(
        {"freshness.nearest_updates_per_s", or_nothing(worst.nearest_updates_per_second)});
    report.figures.push_back({"freshness.longest_wait_ms", lab::in_ms(worst.longest_wait)});
  }
  return report;
}

}  // namespace bench
