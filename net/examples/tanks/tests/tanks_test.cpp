#include <doctest/doctest.h>

#include "hunter.hpp"
#include "match.hpp"
#include "tank_rules.hpp"

using namespace std::chrono_literals;
using namespace tanks;
using tickwire::ClientState;
using tickwire::testing::Match;

TEST_CASE("tanks that only drive are never corrected at 25% loss") {
  TankRules rules;
  Match<Tanks> match{rules, {.link = "awful"}};
  for (const float steering : {0.2F, -0.5F, 0.0F}) {
    match.join().held[0] = {.throttle = 1, .steering = steering};
  }

  match.run(30s);

  for (const auto& guest : match.guests) {
    CHECK(guest.client.state() == ClientState::playing);
    CHECK(guest.client.stats().snapshots > 30 * Tanks::snapshot_rate * 2 / 3);
    CHECK(guest.client.stats().corrections == 0);
    CHECK(guest.client.entities().size() == 2);
  }
}

TEST_CASE("hunters wreck each other, and everyone hears of it") {
  TankRules rules;
  Match<Tanks> match{rules, {.link = "bad"}};
  for (int i = 0; i < 3; ++i) match.dial();
  for (auto& guest : match.guests) guest.controls = [&](int) { return hunt(guest.client); };

  match.run(40s);
  for (auto& guest : match.guests) guest.controls = [](int) { return Controls{}; };
  match.run(5s);

  std::size_t respawns = 0;
  for (const auto& guest : match.guests) respawns += guest.client.stats().warps;
  CHECK(respawns >= 3);
  for (const auto& guest : match.guests) CHECK(guest.heard.size() == respawns);
}

TEST_CASE("a difference within the tolerance is taken over without a correction") {
  TankRules rules;
  Match<Tanks> match{rules};
  const auto& client = match.join().client;
  Tank& tank = match.world().player(client.id());

  tank.x += 0.001F;
  match.run(1s);
  CHECK(client.player().x == tank.x);
  CHECK(client.stats().corrections == 0);

  tank.x += 0.1F;
  match.run(1s);
  CHECK(client.stats().corrections == 1);
}
