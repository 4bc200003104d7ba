// Admins, and the commands that they send from a player's chat or from a client without a player.
#include "server/console/tests/console_game.hpp"

namespace hosting {
namespace {

struct AdminGame : ConsoleGame {
  explicit AdminGame(const TestGameOptions& options = {}) : ConsoleGame{options} {
    admin.configure_admins({key_of(1)});
  }

  Guest& connect_without_player(int owner) {
    return connect("", {.key = secret_of(owner), .without_player = true});
  }
  Guest& connect_unencrypted(const std::string& name, int owner) {
    return connect(name, {.key = secret_of(owner), .encryption = tickwire::Encryption::off});
  }
};

/// The pages that the client has received, as one.
Reply whole_reply(const Guest& guest) {
  Reply whole;
  for (const Message& message : guest.heard) {
    if (!message.reply) continue;
    whole.lines.insert(whole.lines.end(), message.reply->lines.begin(), message.reply->lines.end());
    whole.last = message.reply->last;
    whole.failed = message.reply->failed;
  }
  return whole;
}

TEST_CASE_FIXTURE(AdminGame, "an admin runs commands from the chat, and each is logged") {
  Guest& ada = try_join("Ada", 1);
  Guest& bo = try_join("Bo", 2);
  CHECK(roster_of(ada).is_admin());
  CHECK_FALSE(roster_of(bo).is_admin());

  CHECK(ask(bo, "/admin kick Ada") == "You are not an admin here.\n");
  CHECK(plays(ada));
  CHECK(logged.empty());

  CHECK(ask(ada, "/admin") == Contains("unadmin NAME|KEY"));
  const std::string number = std::to_string(static_cast<int>(bo.client.id()));
  CHECK(ask(ada, " /ADMIN kick [" + number + "]: spam") == "kicked Bo (spam)\n");
  CHECK(ending_of(bo) == Contains("spam"));
  REQUIRE(logged.size() == 4);
  CHECK(logged[2].starts_with("[admin] Ada (" + short_key(key_of(1)) + ", "));
  CHECK(logged[2].ends_with("): kick [" + number + "]: spam"));
  CHECK(logged[3] == "kicked Bo (spam)");

  CHECK(ask(ada, "/admin say " + std::string(5000, 'x')) == Contains("at most 1000 bytes"));
}

TEST_CASE_FIXTURE(AdminGame, "an admin's key gives no rights over protocol 1") {
  Guest& ada = connect_unencrypted("Ada", 1);

  CHECK_FALSE(roster_of(ada).is_admin());
  CHECK(ask(ada, "/admin say hello") == Contains("need an encrypted connection"));
  CHECK(logged.empty());
}

TEST_CASE_FIXTURE(AdminGame, "the host adds, lists and removes admins") {
  try_join("Ada", 1);
  Guest& bo = try_join("Bo", 2);
  try_join("Guest", std::nullopt);
  connect_unencrypted("Old", 3);

  CHECK(refusal("admin Guest") == Contains("is a guest"));
  CHECK(refusal("admin Old") == Contains("protocol 1"));
  CHECK(refusal("admin Ada") == Contains("already"));
  CHECK(refusal("unadmin Ada") == Contains("settings"));
  CHECK(refusal("unadmin Bo") == Contains("no such admin"));

  type("admin bo");
  type("admin " + key_text(key_of(4)));
  CHECK(roster_of(bo).is_admin());
  CHECK(ask(bo, "/admin admins") == Contains((key_text(key_of(2)) + " (added as Bo)").c_str()));

  type("unadmin Bo");
  type("unadmin " + key_text(key_of(4)));
  REQUIRE(std::ranges::count(bo.heard, std::optional{false}, &Message::admin) == 1);
  CHECK(ask(bo, "/admin admins") == "You are not an admin here.\n");
  CHECK(admin.admins().size() == 1);
}

TEST_CASE_FIXTURE(AdminGame, "commands that wait are not run once their sender loses the rights") {
  Guest& bo = try_join("Bo", 2);
  type("admin Bo");
  bo.client.send({"/admin unadmin Bo"});
  bo.client.send({"/admin ban 192.0.2.1"});
  run(200ms);

  serve();

  CHECK(admin.bans().empty());
  CHECK(std::ranges::count(chat_lines(bo, ChatChannel::notice), "you are no longer an admin") == 1);
}

TEST_CASE("only an admin connects without a player, and can on a full server") {
  AdminGame game{{.server = {.max_players = 1}}};
  game.try_join("Bo", 2);

  CHECK(ending_of(game.connect_without_player(2)) == Contains("not an admin"));
  CHECK(ending_of(game.connect("", {.without_player = true})) == Contains("not an admin"));

  Guest& shell = game.connect_without_player(1);
  game.ask(shell, "/admin kick Nobody");
  CHECK(whole_reply(shell).failed);
  game.ask(shell, "/admin kick Bo");
  CHECK(whole_reply(shell).lines == Lines{"kicked Bo"});
  CHECK_FALSE(whole_reply(shell).failed);
  CHECK(game.admin.players().empty());

  game.ask(shell, "hello");
  CHECK(ending_of(shell) == Contains("only /admin"));
}

TEST_CASE_FIXTURE(AdminGame, "a client without a player is disconnected when its rights end") {
  type("admin " + key_text(key_of(2)));
  Guest& other_admin = connect_without_player(1);
  Guest& silent = connect_without_player(2);
  Guest& shell = connect_without_player(2);

  ask(shell, "/admin unadmin " + key_text(key_of(2)));

  CHECK(whole_reply(shell).lines == Lines{short_key(key_of(2)) + " is no longer an admin"});
  CHECK(ending_of(shell) == Contains("no longer an admin"));
  CHECK(ending_of(silent) == Contains("no longer an admin"));
  CHECK(plays(other_admin));

  admin.configure_admins({});
  serve();
  CHECK(ending_of(other_admin) == Contains("no longer an admin"));
}

TEST_CASE("a reply that is larger than a client's backlog arrives whole on a bad link") {
  AdminGame game;
  for (int i = 0; i < 2 * tickwire::player_limit; ++i) {
    game.stats.players.push_back({{.name = "Player " + std::to_string(i)}, {}});
  }
  const std::string expected = game.console.execute("players").text;
  REQUIRE(expected.size() > 512 << 10);

  Guest& shell = game.connect_without_player(1);
  shell.set_link("wifi");
  shell.client.send({"/admin players"});
  for (int i = 0; i < 60 && !whole_reply(shell).last; ++i) game.serve(1s);
  CHECK((whole_reply(shell).lines == split_lines(expected)));

  Guest& ada = game.try_join("Ada", 1);
  CHECK(game.ask(ada, "/admin players") == Contains("7962 more lines; tickwire-admin shows"));
  CHECK(chat_lines(ada, ChatChannel::notice).size() == RemoteConsole::max_chat_reply_lines);
}

TEST_CASE_FIXTURE(AdminGame, "the reply to save waits for the write, and reports its failure") {
  Guest& shell = connect_without_player(1);
  ask(shell, "/admin save");
  CHECK_FALSE(whole_reply(shell).last);

  finish_save("the disk is full");
  serve();

  CHECK(whole_reply(shell).lines == Lines{"cannot save: the disk is full"});
  CHECK(whole_reply(shell).failed);
}

TEST_CASE_FIXTURE(AdminGame, "an admin's commands queue up to a limit") {
  Guest& ada = try_join("Ada", 1);
  for (int i = 1; i <= 20; ++i) ada.client.send({"/admin ban 192.0.2." + std::to_string(i)});
  run(200ms);
  CHECK(chat_lines(ada, ChatChannel::notice).back().starts_with("Not run: too many"));

  serve();

  CHECK(admin.bans().size() == RemoteConsole::max_queued_commands);
}

TEST_CASE_FIXTURE(AdminGame, "an admin who bans someone at their own address stays in") {
  Guest& ada = try_join("Ada", 1);
  Guest& bo = try_join("Bo", 2, &ada.machine);

  CHECK(ask(ada, "/admin ban Ada") == Contains("Ada is an admin"));
  CHECK(ask(ada, "/admin ban Bo") == Contains("1 kicked"));

  CHECK(ending_of(bo) == Contains("banned"));
  CHECK(plays(ada));
  CHECK(plays(try_join("Ada", 1, &ada.machine)));
}

}  // namespace
}  // namespace hosting
