#include "net/wire/layout.hpp"

#include <doctest/doctest.h>

#include "layouts.capnp.h"
#include "net/base/random.hpp"
#include "net/testing/hex.hpp"

namespace {

using namespace tickwire;

template <typename Schema>
detail::GameInfo game_with(detail::Part part = detail::Part::map) {
  detail::GameInfo game{.tick_rate = 60, .snapshot_rate = 30};
  game.schemas[static_cast<int>(part)] = &capnp::_::rawSchema<Schema>();
  return game;
}

std::string layout_difference(const detail::GameInfo& ours, const detail::GameInfo& theirs) {
  const Layout one{ours};
  const Layout other{theirs};
  const auto difference = one.difference(other.bytes(), "here", "there");

  CHECK(difference.has_value() == other.difference(one.bytes(), "there", "here").has_value());
  if (difference) CHECK(one.hash() != other.hash());
  return difference.value_or("");
}

template <typename Changed>
std::string change_to_original() {
  return layout_difference(game_with<layouts::Original>(), game_with<Changed>());
}

}  // namespace

TEST_CASE("a layout names the field that another build has changed, and how") {
  CHECK(change_to_original<layouts::Widened>() == "Map.x is Int16 here and Int32 there");
  CHECK(change_to_original<layouts::Unsigned>() == "Map.x is Int16 here and UInt16 there");
  CHECK(change_to_original<layouts::OtherSpeed>() ==
        "Map.speed has one default here and another there");
  CHECK(change_to_original<layouts::NoSpeed>() ==
        "Map.speed has one default here and another there");
  CHECK(change_to_original<layouts::OtherTitle>() ==
        "Map.title has one default here and another there");
  CHECK(change_to_original<layouts::InUnion>() == "Map.speed is in a union there but not here");
  CHECK(change_to_original<layouts::OtherItems>() ==
        "Map.items[].count is UInt8 here and UInt16 there");
  CHECK(change_to_original<layouts::OneItem>() ==
        "Map.items is List(a struct) here and a struct there");
  CHECK(layout_difference(game_with<layouts::ThreeMembers>(), game_with<layouts::TwoMembers>()) ==
        "Map.b is in a union here but not there");
}

TEST_CASE("added fields, added union members, renames and new parts are compatible layouts") {
  CHECK(change_to_original<layouts::Original>() == "");
  CHECK(change_to_original<layouts::Grown>() == "");
  CHECK(change_to_original<layouts::Narrow>() == "");

  detail::GameInfo with_patches = game_with<layouts::Narrow>(detail::Part::patch);
  with_patches.patch_size = 100;
  CHECK(layout_difference(with_patches, game_with<layouts::Original>()) == "");
}

TEST_CASE("a layout covers every part") {
  for (std::size_t i = 0; i < detail::part_count; ++i) {
    const auto part = static_cast<detail::Part>(i);
    CHECK(layout_difference(game_with<layouts::Widened>(part), game_with<layouts::Narrow>(part)) ==
          std::string{part_names[i]} + ".x is Int32 here and Int16 there");
  }
}

TEST_CASE("a layout covers the rates and the patch size") {
  const detail::GameInfo ours{.tick_rate = 60, .snapshot_rate = 30, .patch_size = 8};
  CHECK(layout_difference(ours, {.tick_rate = 30, .snapshot_rate = 30, .patch_size = 8}) ==
        "tick_rate is 60 here and 30 there");
  CHECK(layout_difference(ours, {.tick_rate = 60, .snapshot_rate = 20, .patch_size = 8}) ==
        "snapshot_rate is 30 here and 20 there");
  CHECK(layout_difference(ours, {.tick_rate = 60, .snapshot_rate = 30, .patch_size = 800}) ==
        "patch_size is 8 here and 800 there");
  CHECK(layout_difference(ours, {.patch_size = 8}) == "");
}

// Replays store these bytes, and builds of any age compare them.
TEST_CASE("the bytes of a layout never change") {
  CHECK(testing::to_hex(Layout{game_with<layouts::Original>()}.bytes()) ==
        "3c1e000a000000000000010000000703004a01bdb69246300001014c01ed82eb52000090023e010608010600");
}

TEST_CASE("the layout of a huge schema is cut to its limit, and what it keeps is still compared") {
  const detail::GameInfo huge = game_with<layouts::Huge>();
  CHECK(Layout{huge}.bytes().size() > Layout::max_bytes - 10);
  CHECK(Layout{huge}.bytes().size() <= Layout::max_bytes);

  CHECK(layout_difference(huge, huge) == "");
  CHECK(layout_difference(game_with<layouts::Narrow>(), huge) ==
        "Map.x is Int16 here and UInt64 there");
}

TEST_CASE("a damaged layout is refused or compared, even with a struct that contains itself") {
  detail::GameInfo game = game_with<layouts::Original>();
  game.schemas.back() = &capnp::_::rawSchema<layouts::Tree>();
  const Layout ours{game};
  CHECK(layout_difference(game, game) == "");
  CHECK_THROWS_AS((void)ours.difference({}, "", ""), BadMessage);
  CHECK_THROWS_AS((void)ours.difference(std::vector<std::byte>(Layout::max_bytes + 1), "", ""),
                  BadMessage);

  Random random{1};
  int refused = 0;
  int different = 0;
  for (int i = 0; i < 2000; ++i) {
    std::vector<std::byte> bytes{ours.bytes().begin(), ours.bytes().end()};
    const auto value = static_cast<std::byte>(random.next());
    bytes[random.next() % bytes.size()] = value;
    if (random.one_in(4)) bytes.resize(random.next() % bytes.size());
    try {
      different += ours.difference(bytes, "", "") ? 1 : 0;
    } catch (const BadMessage&) {
      ++refused;
    }
  }
  CHECK(refused > 100);
  CHECK(different > 100);
}
