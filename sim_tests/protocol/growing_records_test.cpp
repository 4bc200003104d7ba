// Tests that a game can add fields to every record and message, and still play with its old
// version, and that a version which is not compatible is refused.
#include <doctest/doctest.h>

#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "growing.capnp.h"
#include "tickwire/fields.hpp"
#include "tickwire/match.hpp"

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
  std::optional<std::string> admit(World& /*world*/, const Applicant& /*who*/,
                                   const GrowingNote<grown>& /*hello*/) override {
    ++applicants;
    return std::nullopt;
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

  int applicants = 0;
  GrowingNote<grown> greeting;
  GrowingRecord<grown> last_input;
};

template <bool server_grown, bool client_grown>
void play() {
  CountingRules<server_grown> rules;
  Match<CountingGame<server_grown>, CountingGame<client_grown>> match{rules, {.link = "bad"}};
  auto& guest = match.connect({"Ann", "extra"});
  guest.controls = [steps = 0](int /*seat*/) mutable {
    return GrowingRecord<client_grown>::marked(++steps <= 100 ? 1 : 0);
  };
  guest.client.send({"hello", "extra"});
  match.run(6s);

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

struct WidenedRecord {
  TICKWIRE_SCHEMA(WidenedRecord, growing::WidenedRecord);
  TICKWIRE_FIELD(int, x, X) = 0;
};

/// The old version, for a client that never gets as far as moving.
struct OtherBuild : CountingGame<false> {
  static void move(auto& /*player*/, const auto& /*input*/, const auto& /*level*/) {}
};

struct WidenedBuild : OtherBuild {
  using Player = WidenedRecord;
  static Entity body(const Player& /*player*/) { return {}; }
};

struct SlowerBuild : OtherBuild {
  static constexpr int tick_rate = 30;
};

/// From before the game had its optional parts.
struct FirstBuild : OtherBuild {
  static constexpr std::int32_t patch_size = 0;
  static constexpr std::int32_t patch_reach = 0;

  using Patch = Nothing;
  using Status = Nothing;
  using Map = Nothing;
  using Message = Nothing;
};

template <Game Build>
void check_refused(const std::string& difference) {
  for (const Encryption encryption : {Encryption::preferred, Encryption::off}) {
    CountingRules<false> rules;
    Match<CountingGame<false>, Build> match{rules};
    const auto& client = match.join({"Ann"}, {.encryption = encryption}).client;

    REQUIRE(client.state() == ClientState::ended);
    CHECK(client.ending().reason == Ending::Reason::wrong_version);
    CHECK(client.ending().text == "the server runs a different version: " + difference);
    CHECK(match.server.stats().refusals.wrong_version == 1);
    CHECK(rules.applicants == 0);
  }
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

TEST_CASE("a client from before the game had its optional parts still plays") {
  CountingRules<false> rules;
  Match<CountingGame<false>, FirstBuild> match{rules};
  auto& guest = match.join();
  guest.client.send({"hello"});
  match.run(1s);
  REQUIRE(guest.client.state() == ClientState::playing);
  CHECK(guest.client.entities().size() == 2);
}

TEST_CASE("a client plays on a server from before the game had its optional parts") {
  struct FirstRules : Rules<FirstBuild> {
    GrowingRecord<false> join(World<FirstBuild>& /*world*/, Seat /*seat*/,
                              const GrowingNote<false>& /*hello*/) override {
      return {5};
    }
  } rules;
  Match<FirstBuild, CountingGame<false>> match{rules};
  auto& guest = match.join();
  match.run(1s);
  REQUIRE(guest.client.state() == ClientState::playing);
  CHECK(guest.client.confirmed_player().x == 5);
}

TEST_CASE("a client with a widened field is refused, and told which field") {
  check_refused<WidenedBuild>("Player.x is Int16 on the server and Int32 on the client");
}

TEST_CASE("a client with another tick rate is refused, and told both rates") {
  check_refused<SlowerBuild>("tick_rate is 60 on the server and 30 on the client");
}
