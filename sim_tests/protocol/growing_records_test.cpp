// Tests that a game can add fields to every record and message, and still play with its old
// version.
#include <doctest/doctest.h>

#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "growing.capnp.h"
#include "net/testing/match.hpp"

namespace {

using namespace std::chrono_literals;
using namespace tickwire;

constexpr std::uint16_t marker = 0xABCD;
constexpr PatchKey only_patch{};

template <bool grown>
struct GrowingRecord {
  std::int16_t x = 0;
  std::uint16_t beside = 0;
  std::uint64_t beyond = 0;

  static GrowingRecord marked(std::int16_t x) { return {x, marker, marker}; }

  using Schema = std::conditional_t<grown, growing::NewRecord, growing::OldRecord>;
  static GrowingRecord read(typename Schema::Reader from) {
    if constexpr (grown) return {from.getX(), from.getBeside(), from.getBeyond()};
    return {from.getX()};
  }
  void write(typename Schema::Builder to) const {
    to.setX(x);
    if constexpr (grown) {
      to.setBeside(beside);
      to.setBeyond(beyond);
    }
  }
};

template <bool grown>
struct GrowingNote {
  std::string text;
  std::string extra;

  using Schema = std::conditional_t<grown, growing::NewNote, growing::OldNote>;
  static GrowingNote read(typename Schema::Reader from) {
    if constexpr (grown) return {from.getText(), from.getExtra()};
    return {from.getText(), ""};
  }
  void write(typename Schema::Builder to) const {
    to.setText(text);
    if constexpr (grown) to.setExtra(extra);
  }
};

/// Each command moves the player, and adds the same amount to the only patch.
template <bool grown>
struct CountingGame : GameDefaults {
  static constexpr std::string_view name = "counting";
  static constexpr int tick_rate = 60;
  static constexpr int snapshot_rate = 30;
  static constexpr std::int32_t view_range = 1000;
  static constexpr std::int32_t patch_size = 1000;
  static constexpr std::int32_t patch_reach = 1000;

  using Input = GrowingRecord<grown>;
  using Player = GrowingRecord<grown>;
  using Entity = GrowingRecord<grown>;
  using Patch = GrowingRecord<grown>;
  using Status = GrowingRecord<grown>;
  using Hello = GrowingNote<grown>;
  using Map = GrowingNote<grown>;
  using Request = GrowingNote<grown>;
  using Message = GrowingNote<grown>;

  static void move(Player& player, const Input& input, Level<CountingGame>& level) {
    player.x += input.x;
    if (auto patch = level.patch(only_patch)) {
      patch->x += input.x;
      level.set_patch(only_patch, *patch);
    }
  }
  static Entity body(const Player& player) { return player; }
  static Entity blend(const Entity& /*from*/, const Entity& to, Fraction /*progress*/) {
    return to;
  }
  static Place place(const Entity& entity) { return {.x = entity.x}; }
};

template <bool grown>
struct CountingRules final : Rules<CountingGame<grown>> {
  using World = tickwire::World<CountingGame<grown>>;

  GrowingNote<grown> map() override { return {"the map", "extra"}; }
  void start(World& world) override {
    world.level().set_patch(only_patch, GrowingRecord<grown>::marked(100));
    world.spawn(GrowingRecord<grown>::marked(7));
    world.spawn(GrowingRecord<grown>::marked(8));
  }
  GrowingRecord<grown> join(World& /*world*/, Seat /*seat*/,
                            const GrowingNote<grown>& hello) override {
    greeting = hello;
    return GrowingRecord<grown>::marked(0);
  }
  void act(World& /*world*/, Seat /*seat*/, const GrowingRecord<grown>& input,
           const GrowingRecord<grown>& /*before*/) override {
    last_input = input;
  }
  void hear(World& world, ClientId /*client*/, const GrowingNote<grown>& request) override {
    world.broadcast({request.text, "extra"});
  }
  GrowingRecord<grown> status(World& /*world*/, ClientId /*client*/) override {
    return GrowingRecord<grown>::marked(42);
  }

  GrowingNote<grown> greeting;
  GrowingRecord<grown> last_input;
};

template <bool server_grown, bool client_grown>
void play() {
  CountingRules<server_grown> rules;
  testing::Match<CountingGame<server_grown>> match{rules};
  testing::Guest<CountingGame<client_grown>> guest{
      match.network.add_machine(), {.server = {match.address()}}, {"Ann", "extra"}};
  guest.set_link("bad");
  guest.controls = [steps = 0](int /*seat*/) mutable {
    return GrowingRecord<client_grown>::marked(++steps <= 100 ? 1 : 0);
  };
  guest.client.send({"hello", "extra"});
  match.run(6s, [&] { guest.update(); });

  const auto& client = guest.client;
  REQUIRE(client.state() == ClientState::playing);
  CHECK(client.stats().corrections == 0);
  CHECK(rules.greeting.text == "Ann");
  CHECK(client.level().map().text == "the map");
  REQUIRE(guest.heard.size() == 1);
  CHECK(guest.heard[0].text == "hello");

  REQUIRE(client.entities().size() == 2);
  const std::vector records{client.confirmed_player(), client.level().patch(only_patch).value(),
                            client.status(), client.entities()[0].entity,
                            client.entities()[1].entity};
  const std::vector values{100, 200, 42, 7, 8};

  // A field that only one side knows reads as its default.
  constexpr bool shared = server_grown && client_grown;
  constexpr std::uint16_t extra = shared ? marker : 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    CHECK(records[i].x == values[i]);
    CHECK(records[i].beside == extra);
    CHECK(records[i].beyond == extra);
  }
  CHECK(rules.last_input.beside == extra);
  CHECK(rules.last_input.beyond == extra);
  CHECK(rules.greeting.extra == (shared ? "extra" : ""));
  CHECK(guest.heard[0].extra == (shared ? "extra" : ""));
}

}  // namespace

TEST_CASE("an old client plays on a server whose records have new fields, with no correction") {
  play<true, false>();
}

TEST_CASE("a client whose records have new fields plays on an old server, with no correction") {
  play<false, true>();
}

TEST_CASE("peers that both have the new fields exchange them") {
  play<true, true>();
}
