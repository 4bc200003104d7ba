// Real bots, against a real server on loopback.
#include <atomic>
#include <future>

#include "net/lab/tests/tank_scenarios.hpp"

using namespace tickwire;
using namespace tickwire::testing;
using namespace std::chrono_literals;

namespace {

/// Asks for the run to end once each bot has heard from the server ten times.
struct SnapshotCountingCrew final : Crew<tanks::Tanks> {
  struct SnapshotCountingBot final : Bot<tanks::Tanks> {
    explicit SnapshotCountingBot(int& count) : bots_done{count} {}
    tanks::Controls control(Client<tanks::Tanks>& client, int /*seat*/) override {
      if (client.stats().snapshots >= 10 && !std::exchange(done, true)) ++bots_done;
      return {1, 1};
    }
    int& bots_done;
    bool done = false;
  };

  std::unique_ptr<Bot<tanks::Tanks>> make_bot(const Role& /*role*/) override {
    return std::make_unique<SnapshotCountingBot>(bots_done);
  }

  int bots_done = 0;
};

}  // namespace

TEST_CASE("real bots play until they are told to stop, and report what one end can see") {
  tanks::TankRules rules;
  Server<tanks::Tanks> server{rules, {.bind = parse_bind_address("127.0.0.1:0")}};
  const BotOptions bots{
      .client = {.server = {server.address()}},
      .count = 3,
      .expectations = {{.check = {"joined == 3"}}, {.check = {"commands.applied >= 0"}}}};
  std::atomic<bool> done = false;
  const auto host = std::async(std::launch::async, [&] {
    for (const Time end = std::chrono::steady_clock::now() + 120s;
         !done && server.next_tick() < end;) {
      server.wait();
      server.update();
    }
  });

  SnapshotCountingCrew crew;
  const auto keep_going = [&crew](Duration time) { return crew.bots_done < 3 && time < 60s; };
  const Report report = run_bots(bots, crew, {.keep_going = keep_going});
  done = true;
  host.wait();

  CHECK(crew.bots_done == 3);
  CHECK(report.failures.empty());
  CHECK(figure(report, "snapshots.per_client_s") > 0);
  CHECK(figure(report, "bytes_per_client_s.up") > 0);
  CHECK(report.verdicts.at(0).held);
  CHECK_FALSE(report.verdicts.at(1).held);
  CHECK(to_json(report).find("converged") == std::string::npos);
}
