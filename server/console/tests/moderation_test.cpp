// Bans for a time or a subnet, mutes, score resets and the message of the day.
#include "net/base/ip.hpp"
#include "server/console/tests/console_game.hpp"

namespace hosting {
namespace {

TEST_CASE_FIXTURE(ConsoleGame, "a ban for a time says how long it has left, and then ends") {
  Guest& ada = try_join("Ada", 1);

  CHECK(type("ban Ada FOR 2 Hours: spam") == Contains(" for 2 hours (spam); 1 kicked"));
  CHECK(ending_of(ada) == Contains("you are banned for 2 hours: spam"));

  admin.set_time(admin.time() + 1s);
  CHECK(type("bans") == Contains(" for 2 hours "));
  admin.set_time(admin.time() + 2h - 6s);
  CHECK(ending_of(try_join("Ada", 1)) == Contains("you are banned for 5 seconds: spam"));

  admin.set_time(admin.time() + 5s);
  CHECK(plays(try_join("Ada", 1, &ada.machine)));
  CHECK(type("bans") == "0 bans");
}

TEST_CASE_FIXTURE(ConsoleGame, "a time is never guessed, and a name may look like one") {
  for (const char* time : {"10", "0m", "-5m", "1.5h", "2 months", "3651d", "99999999999s"}) {
    CHECK(refusal(std::string{"ban 192.0.2.1 for "} + time) == Contains("expected a time"));
  }
  CHECK(admin.bans().empty());

  try_join("Tea for 2", 1);
  CHECK(type("mute Tea for 2") == "muted Tea for 2");
  CHECK(type("mute Tea for 2 for 90s") == "muted Tea for 2 for 90 seconds");
}

TEST_CASE_FIXTURE(ConsoleGame, "a subnet ban covers the addresses in it, and no others") {
  const auto banned = [&](const char* address) {
    return systems.bans.find(std::nullopt, tickwire::parse_bind_address(address)) != nullptr;
  };

  CHECK(type("ban 192.0.2.77/26") == Contains("banned subnet 192.0.2.64/26;"));
  CHECK(type("ban 2001:db8:0:5::/63 for 1d: no") ==
        Contains("[2001:db8:0:4::]/63 for 24 hours (no)"));
  CHECK(type("ban fd00:: for 5m: no") == Contains("address [fd00::] for 5 minutes (no)"));
  type("ban ::1/8");
  for (const char* in : {"192.0.2.64", "192.0.2.127", "[2001:db8:0:4::9]"}) CHECK(banned(in));
  for (const char* out : {"192.0.2.63", "192.0.2.128", "[2001:db8:0:6::]"})
    CHECK_FALSE(banned(out));

  for (const char* bits : {"0", "7", "33", "", "x"}) {
    CHECK(refusal(std::string{"ban 192.0.2.0/"} + bits) == Contains("from 8 to 32"));
  }
  CHECK(refusal("unban 192.0.2.64") == Contains("no such ban"));
  type("unban 192.0.2.64/26");
  CHECK_FALSE(banned("192.0.2.64"));

  Guest& ada = join();
  type("ban " + without_port(ada.machine.address(0)) + "/24");
  CHECK(ending_of(ada) == Contains("banned"));
}

TEST_CASE_FIXTURE(ConsoleGame, "a muted player reaches nobody, even after joining again") {
  Guest& ada = try_join("Ada", 1);
  Guest& bo = try_join("Bo", 2);
  ask(ada, "/party join Moles");
  ask(bo, "/party join Moles");
  ask(ada, "/join trade");

  type("mute ada for 10m: spam");
  CHECK(chat_lines(ada, ChatChannel::notice).back() == "You are muted for 10 minutes: spam");
  for (const char* line : {"hi", "/say hi", "/w Bo hi", "/p hi", "/trade hi"}) {
    CHECK(ask(ada, line) == "Not sent: you are muted for 10 minutes: spam\n");
  }
  CHECK(ask(ada, "/who") == Contains("2 playing"));

  leave(ada);
  Guest& renamed = try_join("Eve", 1);
  CHECK(ask(renamed, "hi") == Contains("you are muted"));
  CHECK(admin.chat_counts().said == 0);

  SUBCASE("until the time is up") {
    admin.set_time(admin.time() + 10min);
  }
  SUBCASE("until unmuted by the old name") {
    type("unmute Ada");
  }
  SUBCASE("until unmuted by the new name") {
    type("unmute Eve");
  }
  ask(renamed, "sorry");
  CHECK(chat_lines(bo, ChatChannel::world) == Lines{"Eve: sorry"});
  CHECK(refusal("unmute Eve") == Contains("not muted"));
}

TEST_CASE("scores are reset for one player or for all, in the game and in the save") {
  SavedWorld saved;
  for (const char* name : {"Ada", "Bo", "Cy"}) {
    saved.players.push_back({.name = name, .key = key_of(1), .points = 9, .kills = 2, .deaths = 1});
  }
  ConsoleGame game{{.saved = saved}};
  Guest& ada = game.try_join("Ada", 1);
  const auto zeroed = [&] {
    Lines names;
    for (const SavedPlayer& player : game.rules.take_changes().players) {
      if (player.points + player.kills + player.deaths == 0) names.push_back(player.name);
    }
    return names;
  };

  CHECK(game.refusal("reset-scores Di") == Contains("nobody"));
  game.type("reset-scores bo");
  CHECK(zeroed() == Lines{"Bo"});

  game.type("reset-scores");
  game.serve(1s);
  CHECK(zeroed() == Lines{"Ada", "Cy"});
  CHECK(roster_of(ada).find(ada.client.id())->score.points == 0);
}

TEST_CASE_FIXTURE(ConsoleGame, "players get the message of the day and the server's new name") {
  Guest& ada = join();
  admin.set_motd({"Be kind.", "Pizza at eight."});
  admin.set_motd({"Be kind.", "Pizza at eight."});
  admin.rename_server("Cellar");
  serve();
  Guest& bo = join("Bo");
  serve();

  for (const Guest* guest : {&ada, &bo}) {
    CHECK(chat_lines(*guest, ChatChannel::notice) == Lines{"Be kind.", "Pizza at eight."});
  }
  CHECK(std::ranges::count(chat_lines(ada, ChatChannel::banner),
                           "This server is now called Cellar") == 1);
  CHECK(bo.client.level().map().name == "Cellar");
}

}  // namespace
}  // namespace hosting
