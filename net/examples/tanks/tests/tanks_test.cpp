// Tests the tanks' rules through the lab, as any game can test its own.
#include <doctest/doctest.h>

#include <utility>
#include <vector>

#include "hunter.hpp"
#include "tank_rules.hpp"

using namespace std::chrono_literals;
using namespace tanks;
using namespace tickwire;

namespace {

Scenario scenario_on(const char* link, int clients, Duration length) {
  return {.length = length, .groups = {{.clients = clients, .link = both_ways(parse_link(link))}}};
}

/// Rules that spawn the tanks at the given places, and count the hits on each.
class FiringRange final : public TankRules {
 public:
  explicit FiringRange(std::vector<Hull> starts)
      : hits(starts.size()), starts_{std::move(starts)} {}

  Tank join(World& world, Seat /*seat*/, const Nothing& /*hello*/) override {
    Tank tank{starts_.at(world.seats().size())};
    tank.armour = full_armour;
    return tank;
  }

  void step(World& world) override {
    for (std::size_t i = 0; i < world.seats().size(); ++i) {
      Tank& tank = world.player(world.seats()[i].id);
      hits[i] += full_armour - std::exchange(tank.armour, full_armour);
    }
  }

  std::vector<int> hits;

 private:
  std::vector<Hull> starts_;
};

/// The first tank fires once, after all have joined. Returns the hits on each tank.
std::vector<int> hits_of_one_shot(const std::vector<Hull>& starts) {
  FiringRange rules{starts};
  const auto fire_once = [&](Client<Tanks>& client, const Role& role) {
    const Tank own = client.player();
    return Controls{.fire = role.meter.now() > 1s && own.x == starts[0].x && own.shots == 0};
  };
  const Scenario scenario = scenario_on("lan", static_cast<int>(starts.size()), 3s);
  CHECK(simulate(scenario, rules, fire_once).passed());
  return rules.hits;
}

}  // namespace

TEST_CASE("a shot hits the nearest tank in its line, unless a pillar or the range stops it") {
  CHECK(hits_of_one_shot({{-30, 10}, {0, 11.5}, {10, 10}}) == std::vector{0, 1, 0});
  CHECK(hits_of_one_shot({{-30, 10}, {0, 12.5}, {10, 10}}) == std::vector{0, 0, 1});
  CHECK(hits_of_one_shot({{-30, 10}, {-35, 10}}) == std::vector{0, 0});
  CHECK(hits_of_one_shot({{-30, 0}, {-10, 0}}) == std::vector{0, 0});
  CHECK(hits_of_one_shot({{-30, 10}, {31, 10}}) == std::vector{0, 0});
}

TEST_CASE("no tank leaves the arena or enters a pillar") {
  TankRules rules;
  const Arena arena = rules.map();
  int at_rim = 0;
  int at_pillar = 0;
  const auto ram = [&](Client<Tanks>& client, const Role& role) {
    const Tank own = client.player();
    const float to_rim = arena.radius - hull_radius - std::hypot(own.x, own.y);
    REQUIRE(to_rim > -0.001F);
    at_rim += to_rim < 0.001F;
    for (const auto& [x, y, radius] : arena.pillars) {
      const float gap = std::hypot(own.x - x, own.y - y) - radius - hull_radius;
      REQUIRE(gap > -0.001F);
      at_pillar += gap < 0.001F;
    }
    return Controls{.throttle = 1, .steering = 0.05F * role.index};
  };

  CHECK(simulate(scenario_on("lan", 3, 15s), rules, ram).passed());
  CHECK(at_rim > 0);
  CHECK(at_pillar > 0);
}

TEST_CASE("at 25% loss bots wreck each other, all get each Wreck, and none is corrected") {
  struct Hunter final : Bot<Tanks> {
    explicit Hunter(Role own_role) : role{std::move(own_role)} {}
    Controls control(Client<Tanks>& client, int /*seat*/) override { return hunt(client, role); }
    void listen(Client<Tanks>& client) override {
      while (client.receive()) role.meter.count("wrecks.heard", role.meter.now());
    }
    Role role;
  };
  struct Hunters final : Crew<Tanks> {
    std::unique_ptr<Bot<Tanks>> make_bot(const Role& role) override {
      return std::make_unique<Hunter>(role);
    }
    [[nodiscard]] Vocabulary vocabulary() const override { return {.counts = {"wrecks.heard"}}; }
  };

  TankRules rules;
  Hunters crew;
  const Report report = simulate(scenario_on("awful", 3, 40s), rules, crew);

  CHECK(report.first_trouble().empty());
  CHECK(report.number("prediction.corrections") == 0);
  CHECK(report.number("prediction.warps") >= 3);
  CHECK(report.number("wrecks.heard") == 3 * *report.number("prediction.warps"));
}
