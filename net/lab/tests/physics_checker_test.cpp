// Each flaw in a game's shared physics must be reported with its field and its tick.
#include <doctest/doctest.h>

#include "football_rules.hpp"
#include "tickwire/lab.hpp"

namespace football {
namespace {

enum class PhysicsFlaw {
  none,
  counts_calls,
  reads_rules,
  reads_unsent_map,
  drops_field,
  moves_body,
  needs_player
};
PhysicsFlaw physics_flaw = PhysicsFlaw::none;
int step_calls = 0;
float rules_wind = 0;

struct SlopedPitch : Pitch {
  /// Not in the schema.
  float slope = 0;

  static SlopedPitch read(Schema::Reader from) { return {Pitch::read(from)}; }
};

struct FlawedFootball : Football {
  using Map = SlopedPitch;

  static void move(Footballer& player, const Keys&, const tickwire::Level<FlawedFootball>&) {
    if (physics_flaw == PhysicsFlaw::moves_body) player.y = 4;
  }

  struct SharedPhysics : Football::SharedPhysics {
    static void step(Step& step, const tickwire::Level<FlawedFootball>& level) {
      using enum PhysicsFlaw;
      if (physics_flaw == needs_player && !step.bodies[0].controls)
        throw std::out_of_range{"no player"};
      for (SharedDisc& each : step.bodies) {
        each.body.timer = 5;
        if (physics_flaw == counts_calls) each.body.x = static_cast<float>(++step_calls % 7);
        if (physics_flaw == reads_rules) each.body.y = rules_wind;
        if (physics_flaw == reads_unsent_map) each.body.speed_x = level.map().slope;
      }
    }

    static void set_body(Footballer& player, const Disc& disc) {
      Football::SharedPhysics::set_body(player, disc);
      if (physics_flaw == PhysicsFlaw::drops_field) player.timer = 0;
    }
  };
};

struct WindyRules final : tickwire::Rules<FlawedFootball> {
  using World = tickwire::World<FlawedFootball>;

  SlopedPitch map() override { return {{}, 2}; }
  Footballer join(World& world, tickwire::Seat, const Name&) override {
    if (physics_flaw == PhysicsFlaw::needs_player) world.set_shared_body(*world.spawn({}), {});
    return {};
  }
  void step(World& world) override { rules_wind = world.tick() < 100 ? 0 : 3; }
};

std::string failures_with(PhysicsFlaw flaw) {
  physics_flaw = flaw;
  rules_wind = 0;
  WindyRules rules;
  const tickwire::Report report =
      simulate({.length = std::chrono::seconds{3}, .groups = {{.clients = 1}}}, rules,
               [](tickwire::Client<FlawedFootball>&, const tickwire::Role&) { return Keys{}; });

  std::string all;
  for (const std::string& failure : report.failures) all += failure + "\n";
  return all;
}

void check_reported(PhysicsFlaw flaw, const std::string& what, const std::string& detail) {
  const std::string failures = failures_with(flaw);
  CAPTURE(failures);
  CHECK(failures.starts_with(what));
  CHECK(failures.find("at tick ") != std::string::npos);
  CHECK(failures.find(detail) != std::string::npos);
}

TEST_CASE("the checker finds each flaw of a shared step, and passes a sound one") {
  CHECK(failures_with(PhysicsFlaw::none) == "");

  const std::string random = "the shared `step` is not deterministic";
  check_reported(PhysicsFlaw::counts_calls, random, "immediately gave a different result");
  check_reported(PhysicsFlaw::reads_rules, random, "Body.y is 0 versus 3");
  check_reported(PhysicsFlaw::reads_unsent_map, "Map state that the shared `step` uses",
                 "Body.speedX is 2 versus 0");
  check_reported(PhysicsFlaw::drops_field, "a Body is changed by `set_body`",
                 "Body.timer is 5 versus 0");
  check_reported(PhysicsFlaw::moves_body, "`move` changes a player's Body", "Body.y is 0 versus 4");
  check_reported(PhysicsFlaw::needs_player, "the shared `step` throws",
                 "entity 2 alone: no player");
}

}  // namespace
}  // namespace football
