// Checks each metric on a case whose answer is known. Tanks tick at 30 Hz and get 15 snapshots a
// second.
#include "net/lab/report/histogram.hpp"
#include "net/lab/tests/tank_scenarios.hpp"

using namespace tickwire;
using namespace tickwire::testing;
using namespace std::chrono_literals;

namespace {

constexpr double tick_ms = 1000.0 / 30;

/// Moves the first player 3 m along x, once a second from the third second to the seventh.
class PushingRules final : public tanks::TankRules {
 public:
  explicit PushingRules(bool warp) : warp_{warp} {}

 private:
  void step(World& world) override {
    ++steps_;
    if (steps_ % 30 != 0 || steps_ < 90 || steps_ > 210) return;
    tanks::Tank& tank = world.player(world.seats().front().id);
    tank.x += steps_ % 60 == 0 ? -3.0F : 3.0F;
    if (warp_) ++tank.warp;
  }

  bool warp_;
  int steps_ = 0;
};

}  // namespace

TEST_CASE("a percentile is never too low, and at most 0.2% too high") {
  lab::Histogram low;
  lab::Histogram high;
  for (int i = 1; i <= 500; ++i) low.add(i);
  for (int i = 501; i <= 1000; ++i) high.add(i);
  low.merge(high);

  CHECK(*low.percentile(50) == Near{500.5, 0.5});
  CHECK(*low.percentile(99) == Near{991, 1});
  CHECK(*low.max() == 1000);

  low.add(0.25, 1000);
  CHECK(*low.percentile(50) == 0.25);
  CHECK_FALSE(lab::Histogram{}.percentile(50));
}

TEST_CASE("a perfect link gives the game's own rates") {
  const Report report = run(two_tanks(30, ""));

  CHECK(report.passed());
  CHECK(figure(report, "seconds") == 30);
  CHECK(figure(report, "joined") == 2);
  CHECK(figure(report, "commands.sent") == Near{2 * 30 * 30, 20});
  CHECK(figure(report, "commands.applied") == figure(report, "commands.sent"));
  CHECK(figure(report, "commands.skipped") == 0);
  CHECK(figure(report, "snapshots.per_client_s") == Near{15, 0.1});
  CHECK(figure(report, "link.up.dropped") == 0);
  CHECK(figure(report, "link.outages") == 0);
  CHECK(figure(report, "interrupted_percent") == 0);
}

TEST_CASE("only entities that move count as moving, and a still view has no age") {
  const Report mixed =
      run(two_tanks(20, "lan", "[[group]]\nname = 'parked'\nclients = 3\nbehaviour = 'park'"));
  CHECK(figure(mixed, "groups.a.snapshots.moving_entities") == Near{1, 0.05});
  CHECK(figure(mixed, "groups.parked.snapshots.moving_entities") == Near{2, 0.05});

  const Report still = run(two_tanks(5, "lan", "behaviour = 'park'"));
  CHECK_FALSE(still.number("view.age_ms.p50"));
  CHECK_FALSE(still.number("view.stalled_percent"));
}

TEST_CASE("uplink delay affects only commands, and downlink delay only the view") {
  const Report none = run(two_tanks(30, ""));
  const Report up = run(two_tanks(30, "", "up = 'delay 200ms'"));
  const Report down = run(two_tanks(30, "", "down = 'delay 200ms'"));
  const auto added = [&](const Report& report, const std::string& key) {
    return figure(report, key) - figure(none, key);
  };

  CHECK(figure(none, "commands.delay_ms.p50") == Near{tick_ms, tick_ms});
  CHECK(added(up, "commands.delay_ms.p50") == Near{200, tick_ms});
  CHECK(added(down, "commands.delay_ms.p50") == Near{0, tick_ms});

  // The view is one snapshot interval behind the newest snapshot, plus at most one frame.
  CHECK(figure(none, "view.age_ms.p50") == Near{2 * tick_ms + 10, 10});
  CHECK(added(up, "view.age_ms.p50") == Near{0, 10});
  CHECK(added(down, "view.age_ms.p50") == Near{200, 10});
}

TEST_CASE("loss is counted in its own direction, and costs that share of snapshots") {
  const Report report = run(two_tanks(120, "", "down = 'loss 20%'"));

  CHECK(figure(report, "link.up.dropped") == 0);
  CHECK(figure(report, "link.down.dropped") / figure(report, "link.down.sent") == Near{0.2, 0.02});
  CHECK(figure(report, "snapshots.per_client_s") == Near{12, 0.4});
}

TEST_CASE("a blackout of a tenth of the run starves and stalls for a tenth of it") {
  const Report report =
      run(two_tanks(50, "lan", "[[event]]\nat = 20\ndo = 'blackout'\nseconds = 5\nclients = 1"));

  // The blackout hits one of two clients. The other still gets snapshots, but of a stopped tank.
  CHECK(report.passed());
  CHECK(figure(report, "commands.starved_percent") == Near{5, 0.5});
  CHECK(figure(report, "view.stalled_percent") == Near{5.4, 0.6});
  CHECK(figure(report, "interrupted_percent") == Near{4, 0.5});
  CHECK(figure(report, "view.age_ms.max") == Near{5100, 200});
  CHECK(figure(report, "link.outages") == 1);
  CHECK(figure(report, "link.longest_outage_ms") == Near{5100, 150});
  CHECK(figure(report, "commands.applied") + figure(report, "commands.skipped") ==
        figure(report, "commands.sent"));
  CHECK(figure(report, "prediction.after_outage") == figure(report, "prediction.corrections"));
}

TEST_CASE("each push by the server is one correction of its size, not put down to an outage") {
  PushingRules rules{false};
  const Report report = run(two_tanks(10, "delay 50ms", "behaviour = 'park'"), rules);

  CHECK(figure(report, "prediction.corrections") == 5);
  CHECK(figure(report, "prediction.error_tiles.p50") == Near{3, 0.01});
  CHECK(figure(report, "prediction.after_outage") == 0);
  CHECK(figure(report, "prediction.warps") == 0);
}

TEST_CASE("a warp is counted apart from corrections") {
  PushingRules rules{true};
  const Report report = run(two_tanks(10, "delay 50ms", "behaviour = 'park'"), rules);

  CHECK(figure(report, "prediction.warps") == 5);
  CHECK(figure(report, "prediction.corrections") == 0);
  CHECK_FALSE(report.number("prediction.error_tiles.max"));
}

TEST_CASE("the clients' bytes are those that the server counts") {
  using TankServer = Server<tanks::Tanks>;
  CirclingCrew crew;
  detail::CrewGlue<tanks::Tanks> glue{crew};
  tanks::TankRules rules;
  const TankServer* server = nullptr;
  const auto make_server = [&](const ServerOptions& options, Platform& platform) {
    const auto made = std::make_shared<TankServer>(rules, options, platform);
    server = made.get();
    return detail::LabServer{{made, &detail::TestAccess::core(*made)}, [](Meter&) {}};
  };
  ServerStats counted;
  const auto for_30_s = [&](Duration time) {
    counted = server->stats();
    return time < 30s;
  };
  const Report report =
      detail::simulate(two_tanks(60, ""), make_server, glue, {.keep_going = for_30_s});

  CHECK(figure(report, "seconds") == 30);
  CHECK(figure(report, "bytes_per_client_s.up") * 60 / counted.bytes_received == Near{1, 0.01});
  CHECK(figure(report, "bytes_per_client_s.down") * 60 / counted.bytes_sent == Near{1, 0.01});
  CHECK(figure(report, "link.down.sent") == counted.datagrams_sent);
}

TEST_CASE("a clock that runs 10% slow makes 10% fewer commands, and starves that often") {
  const Report report = run(two_tanks(30, "lan", "drift_ppm = -100000"));

  CHECK(figure(report, "commands.sent") == Near{2 * 30 * 27, 20});
  CHECK(figure(report, "commands.starved_percent") == Near{10, 0.5});
}

TEST_CASE("a blackout of one second costs a second's snapshots in a row") {
  const Report calm = run(two_tanks(10, "lan"));
  const Report blackout =
      run(two_tanks(10, "lan", "[[event]]\nat = 4\ndo = 'blackout'\nseconds = 1"));

  CHECK(figure(calm, "snapshots.most_missed") == 0);
  CHECK(figure(blackout, "snapshots.most_missed") == Near{15, 1});
}

TEST_CASE("snapshots' mean size accounts for most of what a client receives") {
  const Report report = run(two_tanks(10, "lan"));
  const double per_second =
      figure(report, "snapshots.mean_bytes") * figure(report, "snapshots.per_client_s");

  // ENet adds 10 bytes to each snapshot, and 8 more to those that carry an acknowledgement.
  // Encryption adds 24.
  CHECK(figure(report, "bytes_per_client_s.down") - per_second ==
        Near{15 * (10 + 24) + 10 * 8, 60});
}

TEST_CASE("commands and snapshots still missing at the end count with their wait so far") {
  const Report report =
      run(two_tanks(30, "lan", "[[event]]\nat = 5\ndo = 'blackout'\nseconds = 25"));

  CHECK(figure(report, "commands.delay_ms.max") == Near{25'000, 100});
  CHECK(figure(report, "snapshots.most_missed") == Near{25 * 15, 3});
  CHECK(figure(report, "link.outages") == 2);
  CHECK(figure(report, "link.longest_outage_ms") == Near{25'000, 100});
}
