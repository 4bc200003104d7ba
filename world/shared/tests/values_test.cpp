// Tests that need no network: geometry, text cleaning and serialization.
#include <doctest/doctest.h>

#include <cmath>
#include <numbers>

#include "world/rules/random.hpp"
#include "world/shared/game.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

template <typename Record>
Record round_trip_record(const Record& record) {
  return tickwire::detail::from_words<Record>(tickwire::detail::to_words(record));
}

template <typename Value>
Value round_trip_message(const Value& value) {
  capnp::MallocMessageBuilder message;
  value.write(message.initRoot<typename Value::Schema>());
  return Value::read(message.getRoot<typename Value::Schema>().asReader());
}

TEST_CASE("integer angles and distances agree with floating-point ones") {
  constexpr Fixed length = 50 * tile_side;
  for (int angle = 0; angle < 65536; angle += 7) {
    const double radians = angle * std::numbers::pi / half_turn;
    const Point step = along(angle, length);

    REQUIRE(std::abs(step.x - length * std::cos(radians)) < 1);
    REQUIRE(std::abs(step.z - length * std::sin(radians)) < 1);
    REQUIRE(std::abs(turn_between(angle, bearing({}, step))) <= 1);
    REQUIRE(distance({}, step) == static_cast<Fixed>(std::hypot(step.x, step.z)));
  }
}

TEST_CASE("cleaning makes one trimmed line, and leaves ordinary text unchanged") {
  CHECK(clean_text("  a\tb\r\nc\x1b[0m\x7f ", 200) == "a b  c [0m");
  CHECK(clean_text("a\u202eb\u2066c\u2028d\u0085e", 200) == "a b c d e");
  CHECK(clean_text("\ufeff\u200b \u00a0\u3000", 200).empty());
  CHECK(clean_text("e\u0301\u0301\u0301\u0301\u0301!", 200) == "e\u0301\u0301\u0301!");

  for (const char* text : {"Zoë, Ελένη и Дима: 100%s ##", "می\u200cخواهم", "\u2764\ufe0f"}) {
    CHECK(clean_text(text, 200) == text);
  }
}

TEST_CASE("overlong forms, surrogates and cut characters are not UTF-8") {
  CHECK(is_utf8("añ€😀"));
  for (const char* bad : {"\xc0\xaf", "\xed\xa0\x80", "a\xe2\x82", "\xff", "\xf4\x90\x80\x80"}) {
    CHECK_FALSE(is_utf8(bad));
  }
}

TEST_CASE("a name is cut on a character boundary, and cannot fake part of a chat line") {
  CHECK(clean_name("aДмитрийДмитрийДмитрий") == "aДмитрийДмит");
  CHECK(clean_name(" [near]  Bo:  hi\n") == "near Bo hi");
  CHECK(name_key("ＡDA") == name_key("ada"));
  CHECK(name_key("Zoe\u0308") == name_key("ZOË"));
}

TEST_CASE("cleaning any bytes gives valid text that cleaning leaves as it is") {
  const std::array<std::string, 13> fragments{" ",      "a",      "é",   "\u0301", "\u200d",
                                              "\ufe0f", "\u202e", "\n",  "\xe2",   "\x80",
                                              ":",      "😀",     {'\0'}};
  Random random = world_random(1);

  for (int round = 0; round < 5000; ++round) {
    std::string typed;
    for (int count = random.below(30); count > 0; --count)
      typed += fragments[random.below(fragments.size())];
    const std::string line = clean_text(typed, 20);
    const std::string name = clean_name(typed);

    REQUIRE(line.size() <= 20);
    REQUIRE(is_utf8(line));
    REQUIRE(clean_text(line, 20) == line);
    REQUIRE(clean_name(name) == name);
  }
}

TEST_CASE("every field of a player, an input and a status survives the wire") {
  const Player player{{983'000, 7000, 12}, -400, 5, -6, 65535, 700, 1, 2, 3, 4, 5, 6, 7,
                      Land::ashlands,      99,   8};
  const Input input{1, 2, true, true, true, true, true, true, true};
  const Status status{Phase::lost, 300, 2, 3, 4, 5, 6, 7, {{{8, 9, 10}, {11, 12, 13}}}};

  CHECK(round_trip_record(player) == player);
  CHECK(round_trip_record(input) == input);
  CHECK(round_trip_record(status) == status);
}

TEST_CASE("with no key down an input is all zero, wherever the camera points") {
  CHECK(tickwire::detail::to_words(Input{.heading = 5, .aim = 9}) ==
        std::array<std::uint64_t, 1>{});
}

TEST_CASE("moving changes only an entity's first word, and is kept to 1/64 of a tile") {
  const Entity here{.at = {1000, 2400, 1000}, .health = 50};
  const Entity there{.at = {982'676, 8300, 44'444}, .facing = 40000, .health = 50};

  CHECK(tickwire::detail::to_words(here)[1] == tickwire::detail::to_words(there)[1]);
  CHECK(within(round_trip_record(there).at, there.at, tile_side / 64));
  CHECK(std::abs(round_trip_record(there).at.y - there.at.y) <= 20);
}

TEST_CASE("values out of range are refused, and a server's text is cleaned") {
  using tickwire::BadMessage;
  CHECK_THROWS_AS(round_trip_record(Entity{.kind = Kind{9}}), BadMessage);
  CHECK_THROWS_AS(round_trip_record(Player{.land = Land{3}}), BadMessage);
  CHECK_THROWS_AS(round_trip_record(Player{.at = {-1, 0, 0}}), BadMessage);
  CHECK_THROWS_AS(round_trip_record(Status{.phase = Phase{4}}), BadMessage);
  CHECK_THROWS_AS(round_trip_message(Map{.size = 2000}), BadMessage);
  CHECK_THROWS_AS(round_trip_message(Request{.seat = 2}), BadMessage);

  const Message message =
      round_trip_message(Message{.lines = {{.name = "a\nb", .text = "\x1b[2J\xff"}}});
  CHECK(to_string(message.lines.at(0)) == "a b: [2J");
}

TEST_CASE("shot results stay correct when the shot counter wraps") {
  ShotResults results{.judged = 254};
  results.add(255, ShotResult::hit);
  results.add(0, ShotResult::late);
  results.add(1, ShotResult::missed);

  CHECK(results.of(255) == ShotResult::hit);
  CHECK(results.of(0) == ShotResult::late);
  CHECK(results.of(1) == ShotResult::missed);
  CHECK(results.of(2) == ShotResult::unknown);
}

}  // namespace
}  // namespace cubes
