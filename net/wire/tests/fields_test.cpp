#include "tickwire/fields.hpp"

#include <doctest/doctest.h>

#include <limits>

#include "declared.capnp.h"
#include "tickwire/game.hpp"

namespace declared {
namespace {

using namespace tickwire;

enum class Mood : std::uint8_t { calm, angry };
constexpr auto known_mood = in_range(Mood::calm, Mood::angry, "a strange mood");

/// As from a maths library, which knows nothing of tickwire.
struct Vec3 {
  float x, y, z;
  friend bool operator==(const Vec3&, const Vec3&) = default;
};

struct Vec2 {
  double x, y;
  friend bool operator==(const Vec2&, const Vec2&) = default;
};

struct Gun {
  TICKWIRE_BEGIN_FIELDS;
  TICKWIRE_FIELD(int, ammo, Ammo, clamped(0, 9)) = 0;
  friend bool operator==(const Gun&, const Gun&) = default;
};

struct Record {
  TICKWIRE_SCHEMA(Record, schema::Record);
  TICKWIRE_FIELD(int, count, Count) = 0;
  TICKWIRE_FIELD(std::uint16_t, wide, Wide) = 0;
  TICKWIRE_FIELD(int, level, Level, in_range(-1, 5)) = 0;
  TICKWIRE_FIELD(Mood, mood, Mood, known_mood) = {};
  TICKWIRE_FIELD(float, weight, Weight, clamped(0, 2.5)) = 0;
  TICKWIRE_FIELD(float, precise, Precise) = 0;
  TICKWIRE_FIELD(double, height, HeightCm, clamped(-400, 300), quantised(100)) = 0;
  TICKWIRE_FIELD(int, coarse, Coarse, quantised(1, 10)) = 0;
  TICKWIRE_FIELD(float, turn, Turn, quantised_angle(360)) = 0;
  TICKWIRE_FIELD(Vec3, velocity, Velocity, quantised(4)) = {};
  TICKWIRE_ARRAY(int, 2, slots, Slots, clamped(0, 7)) = {};
  TICKWIRE_ARRAY(Gun, 2, guns, Guns) = {};
  friend bool operator==(const Record&, const Record&) = default;
};
static_assert(std::is_aggregate_v<Record> && std::is_trivially_copyable_v<Record>);
static_assert(Serializable<Record>);

struct HandWritten {
  float x = 0;

  using Schema = schema::Point;
  static HandWritten read(Schema::Reader from) { return {from.getY()}; }
  void write(Schema::Builder to) const { to.setY(x); }
  friend bool operator==(const HandWritten&, const HandWritten&) = default;
};

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

template <typename Cell>
struct LetterOf {
  TICKWIRE_SCHEMA(LetterOf, schema::Letter);
  TICKWIRE_FIELD(std::string, title, Title, without_spaces, omit_empty);
  TICKWIRE_FIELD(std::vector<std::string>, tags, Tags, max_items(2), max_length(3));
  TICKWIRE_FIELD(std::vector<Gun>, guns, Guns, omit_empty);
  TICKWIRE_FIELD(std::vector<Vec2>, route, Route, clamped(-10, 10));
  TICKWIRE_FIELD(std::vector<std::vector<Cell>>, grid, Grid);
  TICKWIRE_FIELD(std::vector<bool>, flags, Flags);
  TICKWIRE_FIELD(std::vector<Mood>, moods, Moods, known_mood);
  TICKWIRE_FIELD(std::vector<std::byte>, seal, Seal);
  TICKWIRE_FIELD(HandWritten, spare, Spare);
  friend bool operator==(const LetterOf&, const LetterOf&) = default;
};
using Letter = LetterOf<int>;

/// A value as it was written, which a test may change before it is read.
template <typename T>
struct Written {
  explicit Written(const T& value = {}) { value.write(wire); }
  T read() { return T::read(wire.asReader()); }

  capnp::MallocMessageBuilder message;
  typename T::Schema::Builder wire = message.initRoot<typename T::Schema>();
};

Record sent(const Record& record) {
  return Written{record}.read();
}

Letter sent(const Letter& letter) {
  return Written{letter}.read();
}

}  // namespace

struct NarrowLevel {
  TICKWIRE_SCHEMA(NarrowLevel, schema::Record);
  TICKWIRE_FIELD(std::uint8_t, level, Level, in_range(0, 5)) = 0;
};

TEST_CASE("in_range refuses a value that its member's type would clamp into the range") {
  Written<NarrowLevel> written{{.level = 5}};
  CHECK(written.read().level == 5);
  written.wire.setLevel(-1);
  CHECK_THROWS_AS(written.read(), BadMessage);
}

TEST_CASE("each declared field of a record goes to its field of the schema, and comes back") {
  const Record record{200,   60'000, -1, Mood::angry,    1.5F,   0.1F,
                      -1.25, 30,     90, {1, -2, 0.25F}, {3, 4}, {{{5}, {0}}}};
  Written written{record};
  CHECK(
      kj::str(written.wire.asReader().toString().flatten()).cStr() ==
      std::string{"(count = 200, wide = 60000, level = -1, mood = angry, weight = 1.5, "
                  "precise = 0.10000000149011612, heightCm = -125, coarse = 3, turn = 64, "
                  "velocity = (x = 4, y = -8, z = 1), slots0 = 3, slots1 = 4, guns0 = (ammo = 5), "
                  "guns1 = (ammo = 0))"});
  CHECK(written.read() == record);
}

TEST_CASE("declared texts, lists and nested structs come back") {
  const Letter letter{.title = std::string{"a\0b", 3},
                      .tags = {"", "xyz"},
                      .guns = {{1}, {2}},
                      .route = {{1, 2}, {-3, 0.5}},
                      .grid = {{1, -2}, {}, {3}},
                      .flags = {true, false, true},
                      .moods = {Mood::angry},
                      .seal = {std::byte{0}, std::byte{255}},
                      .spare = {7}};
  CHECK(sent(letter) == letter);
  CHECK(Written{letter}.wire.getSpare().getY() == 7);
  CHECK(sent(Letter{}) == Letter{});

  Written<Letter> empty;
  CHECK(!empty.wire.hasTitle());
  CHECK(!empty.wire.hasGuns());
  CHECK(empty.wire.hasTags());
}

TEST_CASE("a declared integer that does not fit is clamped, on writing and on reading") {
  CHECK(sent(Record{.count = 256}).count == 255);
  CHECK(sent(Record{.count = -1}).count == 0);

  Written<Record> written;
  written.wire.setWide(65'536);
  CHECK(written.read().wide == 65'535);
  written.wire.setWide(-1);
  CHECK(written.read().wide == 0);
}

TEST_CASE("a declared range clamps or refuses, in arrays, lists and nested structs too") {
  CHECK(sent(Record{.weight = 3}).weight == 2.5);
  CHECK(sent(Record{.weight = -1}).weight == 0);
  CHECK(sent(Record{.slots = {1, 8}}).slots == std::array{1, 7});
  CHECK(sent(Record{.guns = {{{1}, {10}}}}).guns[1].ammo == 9);
  CHECK(sent(Letter{.route = {{11, -11}}}).route[0] == Vec2{10, -10});

  CHECK(sent(Record{.level = 5}).level == 5);
  CHECK_THROWS_WITH_AS(sent(Record{.level = 6}), "a value out of range in 'level'", BadMessage);
  CHECK_THROWS_AS(sent(Record{.level = -2}), BadMessage);
  CHECK_THROWS_WITH_AS(sent(Letter{.moods = {Mood{2}}}), "a strange mood", BadMessage);
}

TEST_CASE("an enum value too large for its member does not wrap into the declared range") {
  Written<Record> written;
  written.wire.setMood(schema::Mood{256});
  CHECK_THROWS_AS(written.read(), BadMessage);
}

TEST_CASE("a declared float is finite, even with no rule") {
  Written<Record> written;
  written.wire.setPrecise(1e300);
  CHECK(written.read().precise == std::numeric_limits<float>::max());

  using Limits = std::numeric_limits<double>;
  for (const double bad : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}) {
    written.wire.setPrecise(bad);
    CHECK_THROWS_AS(written.read(), BadMessage);
  }
}

TEST_CASE("quantising rounds to the nearest step, and stops at the ends of the field") {
  CHECK(sent(Record{.height = 1.236}).height == 1.24);
  CHECK(sent(Record{.height = -1.234}).height == -1.23);
  CHECK(sent(Record{.height = -1e30}).height == -327.68);
  CHECK(sent(Record{.height = 1e30}).height == 300);

  for (const auto& [value, rounded] :
       {std::pair{14, 10}, {15, 20}, {-14, -10}, {-15, -20}, {5000, 1270}}) {
    CHECK(sent(Record{.coarse = value}).coarse == rounded);
  }
}

TEST_CASE("a quantised angle wraps around") {
  CHECK(sent(Record{.turn = -90}).turn == 270);
  CHECK(sent(Record{.turn = 450}).turn == 90);
  CHECK(sent(Record{.turn = 359.9F}).turn == 0);
}

TEST_CASE("declared texts and lists have limits, and a function can be a rule") {
  CHECK_THROWS_WITH_AS(sent(Letter{.tags = {"a", "b", "c"}}), "too long a list in 'tags'",
                       BadMessage);
  CHECK_THROWS_WITH_AS(sent(Letter{.tags = {"abcd"}}), "too much text in 'tags'", BadMessage);
  CHECK(sent(Letter{.title = "a b c"}).title == "abc");
}

}  // namespace declared
