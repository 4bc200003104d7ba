#include "world/shared/colours.hpp"

#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

// Another name whose default colour is the same.
std::string name_with_colour_of(const std::string& name) {
  for (int number = 0;; ++number) {
    const std::string other = "Bo" + std::to_string(number);
    if (default_colour(other) == default_colour(name)) return other;
  }
}

TEST_CASE_FIXTURE(TestGame, "a player gets the colour that they ask for, and others see it") {
  Guest& ada = match.join({.name = "Ada", .colour = 77});
  Guest& red = match.join({.name = "Red", .colour = 0});
  run(1s);

  CHECK(ada.client.player().colour == 77);
  CHECK(red.client.player().colour == 0);
  CHECK(roster_of(red).find(ada.client.id())->colour == 77);
}

TEST_CASE_FIXTURE(TestGame, "a default colour comes from the name, whatever the order of joining") {
  REQUIRE(default_colour("Ada") != default_colour("Cy"));
  CHECK(player(join("Cy")).colour == default_colour("Cy"));
  CHECK(player(join("Ada")).colour == default_colour("ADA"));
}

TEST_CASE_FIXTURE(TestGame, "a player who rejoins has the same colour, which nobody else took") {
  join("Ada");
  const std::string name = name_with_colour_of("Ada");
  Guest& first = join(name);
  const std::uint8_t colour = player(first).colour;
  leave(first);

  for (int count = 0; count < 12; ++count) CHECK(player(join("Ada")).colour != colour);

  CHECK(player(join(name)).colour == colour);
}

TEST_CASE_FIXTURE(TestGame, "a player who rejoins does not get a colour that another asked for") {
  Guest& ada = join("Ada");
  const std::uint8_t colour = player(ada).colour;
  leave(ada);
  match.join({.name = "Bo", .colour = colour});

  CHECK(colour_distance(player(join("Ada")).colour, colour) >= 16);
}

TEST_CASE("default colours are far apart, and differ until the colour wheel is full") {
  ColourPicker picker;
  std::vector<std::uint8_t> colours;
  for (std::uint16_t id = 0; id < 256; ++id) {
    const std::uint8_t colour = picker.assign(EntityId{id}, "P" + std::to_string(id), {});
    const int wanted = id < default_colours.size() ? 21 : id < 16 ? 10 : 1;
    for (const std::uint8_t other : colours) REQUIRE(colour_distance(colour, other) >= wanted);
    colours.push_back(colour);
  }
}

TEST_CASE_FIXTURE(TestGame, "the server and each client know each other's feature level") {
  Guest& current = join();
  Guest& released = match.join({.name = "Old", .feature_level = 0});

  CHECK(systems.context.profiles.at(current.client.id()).feature_level == current_feature_level);
  CHECK(systems.context.profiles.at(released.client.id()).feature_level == 0);
  CHECK(current.client.level().map().feature_level == current_feature_level);
}

}  // namespace
}  // namespace cubes::testing
