// Uses only what a game's own tests can.
#include "tickwire/match.hpp"

#include <doctest/doctest.h>

#include "net/testing/dots.hpp"

namespace {

using namespace std::chrono_literals;
using namespace dots;
using namespace tickwire;

}  // namespace

TEST_CASE("a match steps exactly the ticks that it is asked for") {
  DotRules rules;
  int steps = 0;
  rules.each_tick = [&](World<Dots>& /*world*/) { ++steps; };
  Match match{rules};

  for (int i = 1; i <= 120; ++i) {
    match.tick();
    REQUIRE(steps == i);
  }
  match.run(7ms);
  match.tick(0);
  match.tick(180);
  CHECK(steps == 300);
  CHECK(match.world().tick() == 300);
  CHECK(match.now() >= 5s);
  CHECK(match.now() <= 5001ms);

  match.server_frozen = true;
  const Duration before = match.now();
  match.tick(60);
  CHECK(steps == 300);
  CHECK(match.now() - before == 1s);

  match.server_frozen = false;
  match.tick(30);
  CHECK(steps == 330);
}

TEST_CASE("a match applies each scripted input once, and then the held one") {
  DotRules rules;
  Match match{rules, {.link = "awful"}};
  auto& ann = match.join({"Ann"});
  ann.script.assign(10, {.dx = 1});
  ann.script.push_back({.dx = -1});
  ann.held[0] = {.dy = 1};
  match.tick(300);

  CHECK(rules.joined == std::vector<std::string>{"Ann"});
  CHECK(match.world().player(ann.client.id()).x == home + 9);
  CHECK(match.world().player(ann.client.id()).y > home + 200);
}

TEST_CASE("a match keeps each client's messages and corrections") {
  DotRules rules;
  Match match{rules};
  auto& ann = match.join();
  match.tick(10);
  match.world().broadcast({"pushed"});
  match.world().player(ann.client.id()).x += 3;
  match.tick(30);

  CHECK(ann.heard == std::vector<Words>{{"pushed"}});
  REQUIRE(ann.corrections.size() == 1);
  CHECK(ann.corrections[0].size == 3);
}

TEST_CASE("each client of a match has its own link and options") {
  DotRules rules;
  Match match{rules, {.link = "delay 100ms", .server = {.password = "secret"}}};
  CHECK(match.join().client.ending().reason == Ending::Reason::needs_password);

  const Duration start = match.now();
  auto& ann = match.join({}, {.password = "secret"});
  CHECK(match.now() - start > 400ms);

  auto& bob = match.join({}, {.password = "secret"});
  bob.set_link("loss 100%");
  CHECK(match.run_until(2s, [&] { return bob.client.state() == ClientState::interrupted; }));
  CHECK(!match.run_until(2s, [&] { return ann.client.state() != ClientState::playing; }));
}

TEST_CASE("a match repeats from its seed") {
  const auto bytes_received = [](std::uint64_t seed) {
    DotRules rules;
    Match match{rules, {.link = "awful", .seed = seed}};
    auto& ann = match.join();
    ann.held[0] = {.dx = 1};
    match.tick(100);
    return ann.client.stats().bytes_received;
  };
  CHECK(bytes_received(1) == bytes_received(1));
  CHECK(bytes_received(1) != bytes_received(2));
}

TEST_CASE("move runs on a hand-made level") {
  TestLevel<Dots> level{{"a corner"}};
  CHECK(level.map().text == "a corner");
  CHECK(!level.patch(home_patch));

  level.set_patch(home_patch, {7});
  Walker walker{home, home};
  Dots::move(walker, {.dx = 1, .paint = true}, level);
  CHECK(walker.x == home + 1);
  CHECK(level.patch(home_patch)->value == 8);
}
