// On a server that saves: who owns a name, and what is saved of players and terrain.
#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

using doctest::Contains;
using tickwire::ClientState;
using tickwire::UsageError;

struct SavingGame : TestGame {
  explicit SavingGame(SavedWorld saved = {}) : TestGame{{.saved = std::move(saved)}} {}

  [[nodiscard]] std::string name_of(const Guest& guest) const {
    REQUIRE(guest.client.state() == ClientState::playing);
    return rules.name_of(guest.client.id());
  }

  std::vector<std::string> newly_saved() {
    std::vector<std::string> names;
    for (const SavedPlayer& player : rules.take_changes().players) names.push_back(player.name);
    return names;
  }
};

using Names = std::vector<std::string>;

TEST_CASE("a client that uses another player's name is refused, however it is spelt") {
  SavingGame game;
  game.leave(game.try_join("Ada", 1));

  for (const char* name : {"Ada", " ADA ", "A\u200Bda", "Ａｄａ"}) {
    for (const std::optional<int> owner : {std::optional{2}, std::optional<int>{}}) {
      const Guest& impostor = game.try_join(name, owner);
      REQUIRE(impostor.client.state() == ClientState::ended);
      CHECK(impostor.client.ending().text.find("belongs to another player") != std::string::npos);
      CHECK(impostor.heard.empty());
      CHECK(impostor.client.seats() == 0);
    }
  }
  CHECK(game.match.server.stats().refusals.by_game == 8);
  CHECK(game.name_of(game.try_join("ada", 1)) == "Ada");
}

TEST_CASE("a partner cannot take another's name either") {
  SavingGame game;
  game.leave(game.try_join("Ada", 1));
  Guest& bo = game.try_join("Bo", 2);

  bo.client.add_partner({"Ada"});
  game.run(200ms);

  CHECK(bo.client.take_partner_refusal());
  CHECK(bo.client.seats() == 1);
}

TEST_CASE("on a server that does not save, no name is owned") {
  TestGame game;
  game.leave(game.try_join("Ada", 1));

  CHECK(game.rules.name_of(game.try_join("Ada", 2).client.id()) == "Ada");
  CHECK_THROWS_WITH_AS(game.admin.forget("Ada"), Contains("does not save"), UsageError);
}

TEST_CASE("two clients with one key both join, and neither gets a name that another key owns") {
  SavingGame game;
  game.leave(game.try_join("Ada-2", 2));
  Guest& first = game.try_join("Ada", 1);

  CHECK(game.name_of(game.try_join("Ada", 1, &first.machine)) == "Ada-3");
  CHECK(game.name_of(first) == "Ada");
}

TEST_CASE("players without a key or a name can play, and are told that they are not saved") {
  SavingGame game;
  Guest& guest = game.try_join("Ada", std::nullopt);
  Guest& nameless = game.try_join("", 1);

  CHECK(
      chat_lines(guest, ChatChannel::notice).at(0).ends_with("you play as a guest, with no key."));
  CHECK(
      chat_lines(nameless, ChatChannel::notice).at(0).ends_with("pick a name of your own first."));
  CHECK(game.name_of(game.try_join("Player", 2)) == "Player-2");
  CHECK(game.newly_saved().empty());

  game.leave(guest);
  CHECK(game.name_of(game.try_join("Ada", 3)) == "Ada");
}

TEST_CASE("a returning player gets back their land, position, score and party") {
  SavingGame game;
  Guest& ada = game.try_join("Ada", 1);
  game.teleport(ada.client.id(), field, Land::ashlands);
  game.systems.context.profiles.at(ada.client.id()).score.points = 120;
  ada.client.send({"/party join Moles"});
  game.run(200ms);
  game.leave(ada);
  game.set_height(field, max_height, Land::ashlands);

  Guest& again = game.try_join("Ada", 1);

  const Profile& profile = game.systems.context.profiles.at(again.client.id());
  CHECK(profile.score.points == 120);
  CHECK(game.systems.chat.party_name(profile) == "Moles");
  CHECK(game.player(again).land == Land::ashlands);
  CHECK(game.player(again).at == centre_of(field) + Point{.y = max_height * level_height});
}

TEST_CASE("a player who was offline during a restart returns at the camp, with their score") {
  SavingGame game{
      {.players = {{.name = "Ada", .key = key_of(1), .land = Land::ashlands, .kills = 4}}}};
  game.admin.restart(std::nullopt, std::nullopt);

  CHECK(game.player(game.try_join("Ada", 1)).land == Land::meadows);
  CHECK(game.admin.players().at(0).score.kills == 4);
}

TEST_CASE("the host can free a name, or ban its key, while its owner is offline") {
  SavingGame game;
  Guest& ada = game.try_join("Ada", 1);
  CHECK_THROWS_WITH_AS(game.admin.forget("Ada"), Contains("kick them first"), UsageError);
  CHECK_THROWS_WITH_AS(game.admin.forget("Bo"), Contains("no saved player"), UsageError);
  game.leave(ada);

  CHECK(game.admin.identify("ada") == Ban{.name = "Ada", .key = key_of(1)});
  CHECK(game.admin.forget("ada") == "Ada");
  CHECK(game.name_of(game.try_join("ADA", 2)) == "ADA");

  const SaveChanges changes = game.rules.take_changes();
  CHECK(changes.forgotten == Names{"Ada"});
  REQUIRE(changes.players.size() == 1);
  CHECK(changes.players[0].key == key_of(2));
}

TEST_CASE("when the save has no room for more names, a new player can still play") {
  SavedWorld full;
  for (std::size_t number = 0; number < max_saved_players; ++number) {
    full.players.push_back({.name = std::to_string(number), .key = {1}});
  }
  SavingGame game{std::move(full)};

  CHECK(chat_lines(game.try_join("Ada", 1), ChatChannel::notice)
            .at(0)
            .ends_with("no room for more names."));
  CHECK(game.newly_saved().empty());
}

TEST_CASE("one address cannot fill the save with names") {
  SavingGame game;
  const auto claim = [&](int number, const std::string& address) {
    const Profile profile{.name = std::to_string(number), .key = PlayerKey{1}};
    return game.systems.saved_players->track(profile, tickwire::parse_bind_address(address)) !=
           nullptr;
  };
  std::string greedy = "192.0.2.1";
  std::string same = "192.0.2.1:9";
  std::string other = "192.0.2.2";
  SUBCASE("IPv4") {}
  SUBCASE("IPv6") {
    greedy = "[2001:db8::1]";
    same = "[2001:db8::2]";
    other = "[2001:db8:0:1::1]";
  }

  int claimed = 0;
  while (claim(claimed, greedy)) ++claimed;

  CHECK(claimed == max_names_per_address);
  CHECK_FALSE(claim(claimed, same));
  CHECK(claim(0, greedy));
  CHECK(claim(claimed, other));
}

TEST_CASE("the changes to save include terrain edits by both players and brutes") {
  SavingGame game;
  Guest& ada = game.try_join("Ada", 1);
  game.try_join("Bo", 2);
  CHECK(game.rules.take_changes().ground.size() == 2 * 8 * 8);
  game.run(1s);
  CHECK(game.rules.take_changes().empty());

  game.teleport(ada.client.id(), field);
  CHECK(game.newly_saved() == Names{"Ada"});

  game.tap(ada, {.aim = west, .dig = true});
  game.run(200ms);
  const SavedPatches dug = game.rules.take_changes().ground;
  REQUIRE(dug.size() == 1);
  CHECK(dug[0].second.height(field + Tile{-1, 0}) == flat_height - 1);

  game.set_height(field, max_height);
  game.spawn(Kind::brute, field + Tile{6, 0});
  REQUIRE(game.match.run_until(10s, [&] { return game.height(field) < max_height; }));
  const SavedPatches broken = game.rules.take_changes().ground;
  REQUIRE(broken.size() == 1);
  CHECK(broken[0].second.height(field) == game.height(field));

  game.admin.restart(std::nullopt, 2);
  CHECK(game.rules.take_changes().ground.size() == 2 * 8 * 8);
}

}  // namespace
}  // namespace cubes::testing
