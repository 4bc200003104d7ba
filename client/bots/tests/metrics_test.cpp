// Tests the metrics on made-up events whose correct counts are known. The scenarios show that the
// faults do not occur; these tests show that the faults would be counted if they did.
#include <doctest/doctest.h>

#include <map>
#include <string>

#include "client/bots/metrics/chat_metrics.hpp"
#include "client/bots/metrics/effect_metrics.hpp"
#include "client/bots/metrics/gate_metrics.hpp"
#include "client/bots/metrics/pickup_metrics.hpp"

using namespace bots;
using namespace cubes;
using namespace std::chrono_literals;

namespace {

using CountsByKey = std::map<std::string, int>;

struct FakeMeter final : tickwire::Meter {
  [[nodiscard]] tickwire::Duration now() const override { return time; }
  [[nodiscard]] bool settling() const override { return false; }
  void count(std::string_view key, tickwire::Duration) override { ++counts[std::string{key}]; }
  void sample(std::string_view, double value) override { samples.push_back(value); }
  void violation(std::string_view what) override { count(what, time); }

  tickwire::Duration time{};
  CountsByKey counts;
  std::vector<double> samples;
};

constexpr EntityId ada_id{1};
constexpr EntityId bo_id{2};

struct TwoBotChat {
  FakeMeter meter;
  ChatMetrics chat;
  ChatMetrics::BotIndex ada = chat.join(meter, ada_id);
  ChatMetrics::BotIndex bo = chat.join(meter, bo_id);
};

Point at(int x_tiles) {
  return centre_of({x_tiles, 0});
}

}  // namespace

TEST_CASE_FIXTURE(TwoBotChat, "a line is expected and timed for each bot that was present") {
  chat.record_sent(ada, "hello");
  const ChatMetrics::BotIndex late = chat.join(meter, EntityId{3});
  meter.time = 100ms;
  chat.record_received(ada, ada_id, "hello");
  chat.record_received(late, ada_id, "hello");
  CHECK_FALSE(chat.settled());

  meter.time = 250ms;
  chat.record_received(bo, ada_id, "hello");
  chat.record_received(bo, EntityId{9}, "hello");
  CHECK(chat.settled());
  CHECK(meter.counts == CountsByKey{{"chat.expected", 2}, {"chat.delivered", 2}});
  CHECK(meter.samples == std::vector<double>{100, 250});
}

TEST_CASE_FIXTURE(TwoBotChat, "lines that are lost, repeated or swapped are counted as such") {
  chat.record_sent(ada, "one");
  chat.record_sent(ada, "two");
  for (const char* text : {"two", "one", "one"}) chat.record_received(bo, ada_id, text);
  chat.finish();

  CHECK(meter.counts == CountsByKey{{"chat.expected", 4},
                                    {"chat.delivered", 2},
                                    {"chat.duplicated", 1},
                                    {"chat.out_of_order", 1}});
}

TEST_CASE("a pending line counts as lost if its listener is disconnected, but not if it leaves") {
  for (const bool by_choice : {true, false}) {
    auto [meter, chat, ada, bo] = TwoBotChat{};
    chat.record_sent(ada, "hello");
    chat.record_received(ada, ada_id, "hello");
    chat.leave(bo, by_choice);

    CHECK(chat.settled());
    CHECK(meter.counts == CountsByKey{{"chat.expected", by_choice ? 1 : 2}, {"chat.delivered", 1}});
  }
}

TEST_CASE(
    "a jump in position without a warp counts as a slide, and another land's entity is counted") {
  FakeMeter meter;
  GateMetrics metrics{meter};
  const Entity arrived{.at = at(50), .land = Land::ashlands, .warp = 1};

  metrics.record_frame({ada_id, {.at = at(0)}}, {{bo_id, {.at = at(1)}}});
  metrics.record_frame({ada_id, arrived}, {{bo_id, arrived}});
  CHECK(meter.counts == CountsByKey{{"gates.taken", 1}});

  metrics.record_frame({ada_id, arrived}, {{bo_id, {.at = at(25), .warp = 1}}});
  CHECK(meter.counts ==
        CountsByKey{{"gates.taken", 1}, {"gates.slides", 1}, {"gates.wrong_land", 1}});
}

TEST_CASE("a shot that is rolled back and then shown again counts as repeated") {
  FakeMeter meter;
  EffectMetrics metrics{meter};
  metrics.record_frame({.shots = 255});
  metrics.record_attack();

  for (const std::uint8_t shots : {0, 0, 255, 0}) metrics.record_frame({.shots = shots});

  CHECK(meter.counts == CountsByKey{{"effects.shown", 2}, {"effects.repeated", 1}});
}

TEST_CASE("a pickup that two players both get counts as doubled") {
  FakeMeter meter;
  PickupMetrics metrics;
  const std::vector<Sighting> spark{{EntityId{7}, {.at = at(3), .kind = Kind::spark}}};
  metrics.record_tick({{ada_id, {.at = at(1)}}, {bo_id, {.at = at(5)}}}, spark, meter);

  const Player winner{.at = at(3), .rapid_ticks = 100};
  CountsByKey expected{{"pickups.taken", 1}, {"pickups.contested", 1}};
  SUBCASE("one gets it") {
    metrics.record_tick({{ada_id, winner}, {bo_id, {.at = at(3)}}}, {}, meter);
  }
  SUBCASE("both get it") {
    metrics.record_tick({{ada_id, winner}, {bo_id, winner}}, {}, meter);
    expected["pickups.doubled"] = 1;
  }
  CHECK(meter.counts == expected);
}

TEST_CASE("a pickup that is dropped and taken within a tick does not make another look doubled") {
  FakeMeter meter;
  PickupMetrics metrics;
  const std::vector<Sighting> before{
      {EntityId{7}, {.at = at(3), .kind = Kind::spark}},
      {EntityId{8}, {.at = at(4), .kind = Kind::hound, .health = 1}}};
  metrics.record_tick({{ada_id, {.at = at(1)}}, {bo_id, {.at = at(5)}}}, before, meter);

  const Player winner{.at = at(3), .rapid_ticks = 100};
  metrics.record_tick({{ada_id, winner}, {bo_id, winner}}, {}, meter);
  CHECK(meter.counts == CountsByKey{{"pickups.taken", 1}, {"pickups.contested", 1}});
}

TEST_CASE_FIXTURE(TwoBotChat, "no more lines count as skipped than the server reported") {
  for (const char* text : {"one", "two", "three", "four"}) {
    chat.record_sent(ada, text);
    chat.record_received(ada, ada_id, text);
  }
  chat.record_skipped(bo, 2);
  chat.record_received(bo, ada_id, "two");
  CHECK_FALSE(chat.settled());

  chat.finish();
  CHECK(meter.counts ==
        CountsByKey{{"chat.expected", 6}, {"chat.delivered", 5}, {"chat.skipped", 2}});
}
