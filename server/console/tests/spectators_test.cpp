#include "server/console/tests/console_game.hpp"

using namespace hosting;

namespace {

struct WatchedConsoleGame : ConsoleGame {
  WatchedConsoleGame() : ConsoleGame{{.server = {.max_spectators = 4}}} {}
};

}  // namespace

TEST_CASE_FIXTURE(WatchedConsoleGame,
                  "a spectator is kicked by name, or by number if it is shared") {
  const Guest& player = join("Ada");
  const Guest& namesake = spectate("Ada");
  const Guest& eve = spectate("Eve");
  const Guest& other_eve = spectate("EVE");

  CHECK(refusal("kick eve") == Contains("2 spectators are called Eve; use a number"));
  CHECK(type("kick [S3]: spam") == "kicked EVE (spam)");
  CHECK(ending_of(other_eve) == Contains("spam"));
  CHECK(plays(eve));
  CHECK(type("kick eve") == "kicked Eve");
  CHECK_FALSE(plays(eve));

  CHECK(type("kick Ada") == "kicked Ada");
  CHECK_FALSE(plays(player));
  CHECK(plays(namesake));
  CHECK(refusal("kick [s3]") == Contains("nobody here is called [s3]"));
}

TEST_CASE_FIXTURE(WatchedConsoleGame, "a banned spectator can neither watch nor play") {
  Guest& eve = connect("Eve", {.key = secret_of(2), .spectate = true});
  const Guest& bystander = spectate("Sam");

  CHECK(type("ban Eve for 1h: spying") == Contains("1 kicked"));
  CHECK(ending_of(eve) == Contains("spying"));
  CHECK(plays(bystander));

  CHECK(ending_of(connect("Eva", {.key = secret_of(2), .spectate = true})) == Contains("spying"));
  CHECK(ending_of(try_join("Eva", std::nullopt, &eve.machine)) == Contains("spying"));
}

TEST_CASE_FIXTURE(WatchedConsoleGame, "an admin's name does not protect a spectator from a ban") {
  admin.configure_admins({key_of(1)});
  const Guest& ada = connect("Ada", {.key = secret_of(1)});
  const Guest& impostor = spectate("Ada");

  type("ban [s1]");
  CHECK_FALSE(plays(impostor));
  CHECK(plays(ada));
}

TEST_CASE_FIXTURE(WatchedConsoleGame, "commands for players and admins leave spectators alone") {
  const Guest& spectator = spectate("Sam");
  join("Ada");

  for (const char* command : {"reset-scores Sam", "admin Sam"}) {
    CHECK(refusal(command) == Contains("nobody here is called Sam"));
  }
  CHECK(refusal("mute Sam") == Contains("Sam is a spectator, and cannot chat"));
  type("admin " + key_text(key_of(1)));
  CHECK(plays(spectator));
}
