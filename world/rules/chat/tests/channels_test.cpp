// Named chat channels, and /ignore.
#include "world/shared/text.hpp"
#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

struct ThreeInChat : TestGame {
  static std::string last_notice(const Guest& guest) {
    return chat_lines(guest, ChatChannel::notice).back();
  }

  Guest& ada = try_join("Ada", 1);
  Guest& bo = try_join("Bo", 2);
  Guest& cy = try_join("Cy", 3);
};

TEST_CASE_FIXTURE(ThreeInChat, "a channel reaches its members only, beside their party") {
  say(ada, "/party join Moles");
  say(ada, "/join Trade");
  say(bo, "/join #trade");
  CHECK(last_notice(bo).starts_with("You are in #Trade, which has 2 in it."));

  say(ada, "/c trade selling dirt");
  say(bo, "/TRADE how much?");
  say(cy, "/c trade me too");
  CHECK(last_notice(cy).starts_with("You are not in #trade."));
  say(cy, "/join help");
  say(cy, "/channels");
  CHECK(last_notice(cy) == "Your channels: #help (1). Others: #Trade (2).");

  say(bo, "/leave trade");
  say(ada, "/trade two coins");
  CHECK(chat_lines(bo, ChatChannel::named) ==
        Lines{"[#Trade] Ada: selling dirt", "[#Trade] Bo: how much?"});
  CHECK(chat_lines(cy, ChatChannel::named).empty());
  CHECK(systems.chat.party_name(systems.context.profiles.at(ada.client.id())) == "Moles");

  leave(ada);
  say(cy, "/channels");
  CHECK(last_notice(cy).ends_with("Others: none."));
}

TEST_CASE_FIXTURE(ThreeInChat, "a channel's name is one word, and a player has at most eight") {
  for (const char* line : {"/join", "/join ##", "/join two words"}) {
    say(ada, line);
    CHECK(last_notice(ada).starts_with("Join which channel?"));
  }
  for (int i = 1; i <= 9; ++i) say(ada, "/join c" + std::to_string(i));
  CHECK(last_notice(ada).starts_with("You can be in at most 8 channels."));
}

TEST_CASE("the largest channels are listed first, as members come and go") {
  ChatGroups groups;
  const auto two_largest = [&] {
    Lines names;
    for (const auto* group : groups.largest_without(EntityId{9}, 2)) names.push_back(group->name);
    return names;
  };
  for (const char* name : {"a", "b", "c"}) groups.join(EntityId{1}, name);
  groups.join(EntityId{2}, "C");
  CHECK(two_largest() == Lines{"c", "a"});

  groups.leave_all(EntityId{2});
  CHECK(two_largest() == Lines{"a", "b"});
  groups.join(EntityId{9}, "a");
  CHECK(two_largest() == Lines{"b", "c"});
  groups.leave_all(EntityId{1});
  CHECK(two_largest().empty());
}

TEST_CASE_FIXTURE(ThreeInChat, "an older client gets a channel's lines whole, as notices") {
  Guest& old = match.join({.name = "Old", .feature_level = 0});
  say(old, "/join trade");
  say(ada, "/join trade");
  old.heard.clear();

  const std::string longest(max_line_bytes - std::string_view{"/trade "}.size(), 'x');
  say(ada, "/trade hello");
  say(ada, "/trade " + longest);

  CHECK(chat_lines(old, ChatChannel::named).empty());
  CHECK(chat_lines(old, ChatChannel::notice) == Lines{"[#trade] Ada: hello",
                                                      "[#trade] Ada: " + longest.substr(0, 186),
                                                      "[#trade] Ada: " + longest.substr(186)});
}

TEST_CASE_FIXTURE(ThreeInChat, "nothing from an ignored player arrives, and others still hear it") {
  for (Guest* guest : {&ada, &cy}) say(*guest, "/party join Moles");
  for (Guest* guest : {&ada, &bo}) say(*guest, "/join trade");
  say(ada, "/ignore bo");
  ada.heard.clear();

  for (const char* line : {"/party join Moles", "/say hi", "/w Ada hi", "/p hi", "/trade hi"}) {
    say(bo, line);
  }
  cy.client.send({"one"});
  bo.client.send({"two"});
  say(cy, "three");

  std::size_t lines = 0;
  for (const Message& message : ada.heard) lines += message.lines.size();
  CHECK(lines == 2);
  CHECK(chat_lines(ada, ChatChannel::world) == Lines{"Cy: one", "Cy: three"});
  CHECK(chat_lines(cy, ChatChannel::world).size() == 3);
  CHECK(chat_lines(cy, ChatChannel::party).size() == 1);
  CHECK(chat_lines(bo, ChatChannel::whisper).size() == 1);
}

TEST_CASE_FIXTURE(ThreeInChat, "an ignored player stays ignored under another name") {
  say(ada, "/ignore Ada");
  CHECK(last_notice(ada) == "You cannot ignore yourself.");
  say(ada, "/ignore Bo");
  leave(bo);
  Guest& renamed = try_join("Eve", 2);

  say(renamed, "boo");
  say(ada, "/ignore");
  CHECK(last_notice(ada).starts_with("You are ignoring Bo."));
  SUBCASE("until unignored by the old name") {
    say(ada, "/unignore bo");
  }
  SUBCASE("until unignored by the new name") {
    say(ada, "/unignore eve");
  }
  say(renamed, "sorry");

  CHECK(chat_lines(ada, ChatChannel::world) == Lines{"Eve: sorry"});
}

TEST_CASE("an ignore list has a limit, and ends with its client") {
  IgnoreLists lists;
  const ClientId client{7};
  for (std::size_t i = 0; i < IgnoreLists::max_ignored; ++i) {
    REQUIRE(lists.add(client, {.name = std::to_string(i)}));
  }
  CHECK_FALSE(lists.add(client, {.name = "One more"}));
  CHECK(lists.clients_ignoring({.name = "0"}) == std::vector{client});

  lists.clear(client);
  CHECK(lists.clients_ignoring({.name = "0"}).empty());
}

}  // namespace
}  // namespace cubes::testing
