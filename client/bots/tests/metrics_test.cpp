// Each gauge, on made-up events whose right count is known. The scenarios show that the faults do
// not occur; these show that they would be counted.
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

using Counts = std::map<std::string, int>;

struct Notebook final : tickwire::Meter {
  [[nodiscard]] tickwire::Duration now() const override { return time; }
  [[nodiscard]] bool settling() const override { return false; }
  void count(std::string_view key, tickwire::Duration) override { ++counts[std::string{key}]; }
  void sample(std::string_view, double value) override { samples.push_back(value); }
  void violation(std::string_view what) override { count(what, time); }

  tickwire::Duration time{};
  Counts counts;
  std::vector<double> samples;
};

constexpr EntityId ada_id{1};
constexpr EntityId bo_id{2};

struct Conversation {
  Notebook notes;
  ChatBook book;
  ChatBook::Member ada = book.join(notes, ada_id);
  ChatBook::Member bo = book.join(notes, bo_id);
};

Point at(int x_tiles) {
  return centre_of({x_tiles, 0});
}

}  // namespace

TEST_CASE_FIXTURE(Conversation, "a line is expected by all who were there, and timed for each") {
  book.said(ada, "hello");
  const ChatBook::Member late = book.join(notes, EntityId{3});
  notes.time = 100ms;
  book.heard(ada, ada_id, "hello");
  book.heard(late, ada_id, "hello");
  CHECK_FALSE(book.settled());

  notes.time = 250ms;
  book.heard(bo, ada_id, "hello");
  book.heard(bo, EntityId{9}, "hello");
  CHECK(book.settled());
  CHECK(notes.counts == Counts{{"chat.expected", 2}, {"chat.delivered", 2}});
  CHECK(notes.samples == std::vector<double>{100, 250});
}

TEST_CASE_FIXTURE(Conversation, "lines that are lost, repeated or swapped are counted as such") {
  book.said(ada, "one");
  book.said(ada, "two");
  for (const char* text : {"two", "one", "one"}) book.heard(bo, ada_id, text);
  book.finish();

  CHECK(notes.counts == Counts{{"chat.expected", 4},
                               {"chat.delivered", 2},
                               {"chat.duplicated", 1},
                               {"chat.out_of_order", 1}});
}

TEST_CASE("one who leaves misses nothing, but one who is cut off does") {
  for (const bool by_choice : {true, false}) {
    auto [notes, book, ada, bo] = Conversation{};
    book.said(ada, "hello");
    book.heard(ada, ada_id, "hello");
    book.leave(bo, by_choice);

    CHECK(book.settled());
    CHECK(notes.counts == Counts{{"chat.expected", by_choice ? 1 : 2}, {"chat.delivered", 1}});
  }
}

TEST_CASE("a leap is a slide unless it is a warp, and another land's entity is out of place") {
  Notebook notes;
  GateGauge gauge{notes};
  const Entity arrived{.at = at(50), .land = Land::ashlands, .warp = 1};

  gauge.watch({ada_id, {.at = at(0)}}, {{bo_id, {.at = at(1)}}});
  gauge.watch({ada_id, arrived}, {{bo_id, arrived}});
  CHECK(notes.counts == Counts{{"gates.taken", 1}});

  gauge.watch({ada_id, arrived}, {{bo_id, {.at = at(25), .warp = 1}}});
  CHECK(notes.counts == Counts{{"gates.taken", 1}, {"gates.slides", 1}, {"gates.wrong_land", 1}});
}

TEST_CASE("a shot that is taken back and then shown again is a repeat") {
  Notebook notes;
  EffectGauge gauge{notes};
  gauge.watch({.shots = 255});
  gauge.attacked();

  for (const std::uint8_t shots : {0, 0, 255, 0}) gauge.watch({.shots = shots});

  CHECK(notes.counts == Counts{{"effects.shown", 2}, {"effects.repeated", 1}});
}

TEST_CASE("a pickup that two players both get is doubled") {
  Notebook notes;
  PickupReferee referee;
  const std::vector<Sighting> spark{{EntityId{7}, {.at = at(3), .kind = Kind::spark}}};
  referee.watch({{ada_id, {.at = at(1)}}, {bo_id, {.at = at(5)}}}, spark, notes);

  const Player winner{.at = at(3), .rapid_ticks = 100};
  Counts expected{{"pickups.taken", 1}, {"pickups.contested", 1}};
  SUBCASE("one gets it") {
    referee.watch({{ada_id, winner}, {bo_id, {.at = at(3)}}}, {}, notes);
  }
  SUBCASE("both get it") {
    referee.watch({{ada_id, winner}, {bo_id, winner}}, {}, notes);
    expected["pickups.doubled"] = 1;
  }
  CHECK(notes.counts == expected);
}

TEST_CASE("a pickup that is dropped and taken within a tick does not make another look doubled") {
  Notebook notes;
  PickupReferee referee;
  const std::vector<Sighting> before{
      {EntityId{7}, {.at = at(3), .kind = Kind::spark}},
      {EntityId{8}, {.at = at(4), .kind = Kind::hound, .health = 1}}};
  referee.watch({{ada_id, {.at = at(1)}}, {bo_id, {.at = at(5)}}}, before, notes);

  const Player winner{.at = at(3), .rapid_ticks = 100};
  referee.watch({{ada_id, winner}, {bo_id, winner}}, {}, notes);
  CHECK(notes.counts == Counts{{"pickups.taken", 1}, {"pickups.contested", 1}});
}

TEST_CASE_FIXTURE(Conversation, "a line counts as skipped only as far as the server has said so") {
  for (const char* text : {"one", "two", "three", "four"}) {
    book.said(ada, text);
    book.heard(ada, ada_id, text);
  }
  book.skipped(bo, 2);
  book.heard(bo, ada_id, "two");
  CHECK_FALSE(book.settled());

  book.finish();
  CHECK(notes.counts == Counts{{"chat.expected", 6}, {"chat.delivered", 5}, {"chat.skipped", 2}});
}
