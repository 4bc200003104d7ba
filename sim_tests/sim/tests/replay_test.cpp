#include "tickwire/replay.hpp"

#include "net/testing/scratch_folder.hpp"
#include "world/shared/details.hpp"
#include "world/testing/test_game.hpp"

namespace {

using namespace cubes;
using namespace cubes::testing;

constexpr Tile raised_tile{5, 25};

// It is long enough for the file to get a second keyframe.
void record_short_game(const std::filesystem::path& file) {
  TestGame game{{.size = 32, .server = {.record_file = file.string()}}};
  Guest& ada = game.join_at({4, 22}, "Ada");
  Guest& bo = game.join_at({4, 27}, "Bo");

  for (Guest* guest : {&ada, &bo}) game.say(*guest, "/party join plotters");
  game.say(ada, "/party secret plan");
  game.say(ada, "/w Bo secret word");
  game.say(bo, "hello all");
  REQUIRE(chat_lines(bo, ChatChannel::party).size() == 1);
  REQUIRE(chat_lines(bo, ChatChannel::whisper).size() == 1);

  ada.held[0] = {.heading = east, .walk = true};
  game.run(1s);
  ada.held[0] = {};
  game.set_height(raised_tile, 9);
  game.match.world().mark(200, "a mark");
  game.run(120s);
}

void check_end_of_short_game(const tickwire::Client<Cubes>& client) {
  REQUIRE(client.players().size() == 2);
  CHECK(client.detail(client.players()[0])->name == "Ada");
  CHECK(client.detail(client.players()[1])->name == "Bo");
  CHECK(client.status().mode() == Mode::sandbox);

  const std::vector<Sighting> seen = client.entities();
  const auto ada = std::ranges::find(seen, client.players()[0], &Sighting::id);
  REQUIRE(ada != seen.end());
  CHECK(ada->entity.at.x / tile_side == 8);
  CHECK(ada->entity.at.z / tile_side == 22);
  CHECK(ada->entity.health == full_health);

  const Ground ground{client.level(), Land::meadows};
  CHECK(ground.height(raised_tile) == 9);
  CHECK(ground.height({6, 25}) == flat_height);
}

void check_short_game(const std::filesystem::path& file) {
  tickwire::Replay<Cubes> replay{file};
  CHECK(replay.complete());
  CHECK(replay.total_players() == 2);
  REQUIRE(replay.marks().size() == 1);
  CHECK(replay.marks()[0].text == "a mark");

  replay.advance(replay.length());
  check_end_of_short_game(replay.client());
  std::string chat;
  while (const std::optional<Message> message = replay.client().receive()) {
    for (const Line& line : message->lines) chat += to_string(line) + '\n';
  }
  CAPTURE(chat);
  CHECK(chat.find("hello all") != std::string::npos);
  CHECK(chat.find("secret") == std::string::npos);
  CHECK(chat.find("plotters") == std::string::npos);

  replay.seek(0s);
  CHECK(replay.client().players().empty());
  replay.seek(replay.length());
  check_end_of_short_game(replay.client());
}

}  // namespace

TEST_CASE("a replay of the cube game has the world and its chat, but no whisper or party chat") {
  const tickwire::testing::ScratchFolder folder;
  record_short_game(folder.path / "game.replay");
  check_short_game(folder.path / "game.replay");
}

// Never record the sample again: it stands for the files that users have kept.
TEST_CASE("a replay of format 1 still plays") {
  check_short_game(FORMAT_1_SAMPLE);
}
