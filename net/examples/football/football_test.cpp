// football-test: plays the game on a simulated bad network, with no socket and no window.
#include <iostream>
#include <tickwire/lab.hpp>
#include <tickwire/match.hpp>

#include "football_rules.hpp"

using namespace std::chrono_literals;
using namespace football;
using Client = tickwire::Client<Football>;

static int failures = 0;

static void check(bool holds, const char* what) {
  std::cout << (holds ? "ok      " : "FAILED  ") << what << '\n';
  failures += holds ? 0 : 1;
}

static std::optional<Marker> seen_by(const Client& client, tickwire::EntityId wanted) {
  for (const auto& [id, marker] : client.entities()) {
    if (id == wanted) return marker;
  }
  return std::nullopt;
}

static void one_attack() {
  FootballRules rules;
  tickwire::Match match{rules, {.link = "bad"}};
  auto& ann = match.join({"Ann"});
  auto& bob = match.join({"Bob"});
  match.run(2s);
  check(!seen_by(ann.client, bob.client.id()), "the fog hides a distant opponent");

  bob.held[0] = {.y = 1};
  ann.held[0] = {.x = 1, .kick = true};
  match.run_until(5s, [&] { return seen_by(ann.client, rules.ball).value().x > 0.5F; });
  check(match.world().shared_body(rules.ball)->x == 0, "a kick shows before the server has it");

  match.run_until(5s, [&] { return ann.client.detail(bob.client.id()) != nullptr; });
  const Name* const name = ann.client.detail(bob.client.id());
  check(name != nullptr && name->text == "Bob", "an opponent's name arrives when the fog lifts");

  check(match.run_until(20s, [&] { return bob.client.status().goals[0] == 1; }), "Ann scores");
}

// Runs at the ball, and throws a snowball now and then.
static Keys chase(Client& client, const tickwire::Role& role) {
  const auto towards = [](float gap) { return (gap > 0.3F) - (gap < -0.3F); };
  for (const auto& [id, marker] : client.entities()) {
    if (marker.kind != Kind::ball) continue;
    const Footballer own = client.player();
    return {towards(marker.x - own.x), towards(marker.y - own.y), true,
            (role.meter.now() / 1s + role.index) % 4 == 0};
  }
  return {};
}

// The lab's checker also fails this run if the shared `step` is not deterministic.
static void whole_match() {
  FootballRules rules;
  const tickwire::Report report = simulate(
      {.length = 20s, .groups = {{.clients = 4, .link = both_ways(tickwire::parse_link("awful"))}}},
      rules, chase);
  std::cout << summary(report);
  check(report.passed(), "four bots play at 25% loss, and end in the server's state");
}

int main() try {
  one_attack();
  whole_match();
  return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
