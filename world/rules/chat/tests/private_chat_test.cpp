// Whispers and party chat never reach the wrong player.
#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

struct TwoPlayers : TestGame {
  Guest& ada = join();
  Guest& bo = join("Bo");
};

TEST_CASE_FIXTURE(TwoPlayers,
                  "a player whose name starts with another's name gets none of their whispers") {
  const Guest& other = join("Bo I");

  say(ada, "/w Bo I have the key");
  CHECK(chat_lines(ada, ChatChannel::notice).back() ==
        "Not sent: is it for Bo or Bo I? Put a colon after the name: /w Bo I: TEXT");

  for (const char* text : {"/w Bo: I have it", "/w Bo note: soon", "/w bo i:not you"}) {
    say(ada, text);
  }
  CHECK(chat_lines(bo, ChatChannel::whisper) ==
        Lines{"[Ada to Bo] I have it", "[Ada to Bo] note: soon"});
  CHECK(chat_lines(other, ChatChannel::whisper) == Lines{"[Ada to Bo I] not you"});
}

TEST_CASE_FIXTURE(TwoPlayers, "a name with spaces needs no colon if no other name matches") {
  const Guest& other = join("Cy the Red");

  say(ada, "/w cy the red hello");

  CHECK(chat_lines(other, ChatChannel::whisper) == Lines{"[Ada to Cy the Red] hello"});
}

TEST_CASE_FIXTURE(TwoPlayers, "text after /p is always chat, and never joins or leaves a party") {
  say(ada, "/party join Red");
  say(bo, "/party join Red");

  say(ada, "/p join us");
  say(ada, "/p leave");

  CHECK(chat_lines(bo, ChatChannel::party) ==
        Lines{"[party Red] Ada: join us", "[party Red] Ada: leave"});
}

TEST_CASE_FIXTURE(TwoPlayers, "the private line of a partner who has left goes to no other party") {
  ada.client.add_partner({"Cy"});
  say(ada, "/party join Red");
  say(bo, "/party join Red");
  say(ada, "/party join Blue", 1);

  ada.client.drop_partner();
  say(ada, "/p for the blues", 1);

  CHECK(chat_lines(bo, ChatChannel::party).empty());
  CHECK(chat_lines(ada, ChatChannel::notice).back() == "Not sent: player 2 has left.");
}

}  // namespace
}  // namespace cubes::testing
