// Chat delivery, rate limits and commands, and the roster of players.
#include <fmt/format.h>

#include <set>

#include "world/shared/text.hpp"
#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

struct AdaJoined : TestGame {
  Guest& ada = join();
};

TEST_CASE("a listener who cannot keep up stays, misses public lines, and is told how many") {
  TestGame game;
  Guest& slow = game.join("Slow");
  Guest& quick = game.join("Quick");
  slow.set_link("delay 20ms rate 64kbit");

  // 20 kB per second, which would take about a hundred players at the rate limit.
  constexpr std::size_t lines = 4000;
  for (std::size_t line = 0; line < lines; ++line) {
    game.systems.context.chat_queue.broadcast(
        {.name = "Ada", .text = std::string(max_line_bytes, 'x')});
    if (line == lines / 2) quick.client.send({"/w Slow still there?"});
    game.run(10ms);
  }
  game.run(30s);

  std::size_t skipped = 0;
  for (const Message& message : slow.heard) {
    for (const Line& line : message.lines) skipped += line.skipped;
  }
  CHECK(slow.client.state() == tickwire::ClientState::playing);
  CHECK(chat_lines(quick, ChatChannel::world).size() == lines);
  CHECK(chat_lines(slow, ChatChannel::world).size() + skipped == lines);
  CHECK(skipped > lines / 2);
  CHECK(chat_lines(slow, ChatChannel::notice).back().starts_with("You missed "));
  CHECK(chat_lines(slow, ChatChannel::whisper) == Lines{"[Quick to Slow] still there?"});
}

TEST_CASE("a whisper is refused when its listener's backlog is full") {
  TestGame game;
  Guest& slow = game.join("Slow");
  Guest& quick = game.join("Quick");
  slow.set_link("loss 100%");
  for (int line = 0; line < 1300; ++line) {
    game.systems.context.chat_queue.notice(
        game.systems.context.profiles.find_by_name("Slow")->seat.client,
        std::string(max_line_bytes, 'x'));
  }
  game.run(1s);

  game.say(quick, "/w Slow one more");
  CHECK(chat_lines(quick, ChatChannel::notice).back() ==
        "Not sent: Slow's connection cannot keep up. Try again later.");
}

TEST_CASE("at 150 ms and 10% loss, every line reaches everyone once and in one order") {
  TestGame game{{.link = "delay 75ms loss 10%"}};
  for (const char* name : {"Ada", "Bo", "Cy"}) game.join(name);

  for (int line = 0; line < 15; ++line) {
    for (Guest& guest : game.match.guests) guest.client.send({std::to_string(line)});
    if (line >= 2) game.run(2s);
  }
  game.run(3s);

  const Lines all = chat_lines(game.match.guests[0], ChatChannel::world);
  for (const Guest& guest : game.match.guests) CHECK(chat_lines(guest, ChatChannel::world) == all);

  std::map<std::string, int> next;
  for (const std::string& line : all) {
    const std::string name = line.substr(0, line.find(':'));
    CHECK(line == fmt::format("{}: {}", name, next[name]++));
  }
  CHECK(all.size() == 45);
}

TEST_CASE_FIXTURE(AdaJoined,
                  "a line is cleaned, or refused with a private notice that names the cause") {
  Guest& bo = join("Bo");
  const std::string longest(max_line_bytes, 'x');

  for (const std::string& text :
       Lines{" hi\nBo: \u202eyes ", " \t", "caf\xe9", longest + "x", longest}) {
    say(ada, text);
  }

  CHECK(chat_lines(bo, ChatChannel::world) == Lines{"Ada: hi Bo:  yes", "Ada: " + longest});
  CHECK(chat_lines(ada, ChatChannel::notice) == Lines{"Not sent: that line is empty.",
                                                      "Not sent: that line is not valid UTF-8.",
                                                      "Not sent: a line is at most 200 bytes."});
  CHECK(chat_lines(bo, ChatChannel::notice).empty());
}

TEST_CASE_FIXTURE(AdaJoined,
                  "five lines pass at once, then one every 2 s, and refused lines count") {
  for (const char* text : {"1", "", "\xff", "4", "5", "6", "7"}) ada.client.send({text});
  run(1900ms);
  ada.client.send({"early"});
  run(200ms);
  ada.client.send({"8"});
  ada.client.send({"9"});
  run(100ms);

  CHECK(chat_lines(ada, ChatChannel::world) == Lines{"Ada: 1", "Ada: 4", "Ada: 5", "Ada: 8"});
  CHECK(chat_lines(ada, ChatChannel::notice).back().starts_with("Not sent: too fast"));
}

TEST_CASE(
    "lines typed within the rate limit during an outage all pass, but a later flood does not") {
  TestGame game{{.link = "wifi"}};
  Guest& ada = game.join();
  const auto type_for_30_s = [&] {
    for (int line = 0; line < 15; ++line) game.say(ada, std::to_string(line));
  };

  SUBCASE("link outage") {
    ada.set_link("loss 100%");
    type_for_30_s();
    ada.set_link("wifi");
  }
  SUBCASE("server stall") {
    game.match.server_frozen = true;
    type_for_30_s();
    game.match.server_frozen = false;
  }
  game.run(15s);
  CHECK(chat_lines(ada, ChatChannel::world).size() == 15);
  CHECK(chat_lines(ada, ChatChannel::notice).empty());

  for (int line = 0; line < 30; ++line) ada.client.send({"again"});
  game.run(3s);
  CHECK(chat_lines(ada, ChatChannel::world).size() == 15 + 5);
}

TEST_CASE("a tick's lines travel as one message, and a crowd's longest lines all arrive") {
  TestGame game;
  for (int count = 0; count < 40; ++count) game.match.connect({std::string(40, 'n')});
  game.run(1s);

  for (Guest& guest : game.match.guests) {
    guest.heard.clear();
    for (int line = 0; line < 5; ++line) guest.client.send({std::string(max_line_bytes, 'x')});
  }
  game.run(2s);

  const Guest& listener = game.match.guests.front();
  CHECK(chat_lines(listener, ChatChannel::world).size() == 200);
  CHECK(listener.heard.size() < 20);
}

TEST_CASE("private lines reach only their listeners, and stay out of the log") {
  TestGame game{{.link = "bad", .size = 128}};
  Guest& ada = game.join_at({10, 10});
  Guest& near = game.join_at({40, 10}, "Bo");
  Guest& far = game.join_at({44, 10}, "Bo Peep");
  Guest& other_land = game.join_at({10, 12}, "Cy", Land::ashlands);

  game.say(ada, "/party join Red");
  game.say(other_land, "/PARTY Join red");
  game.say(near, "/party join Blue");
  for (const char* text : {"/say psst", "/w bo peep: secret", "/party join me here", "hello"}) {
    game.say(ada, text);
  }
  game.say(other_land, "/party leave");
  game.say(ada, "/p alone");

  const auto private_lines = [](const Guest& guest) {
    Lines lines;
    for (const ChatChannel channel : {ChatChannel::say, ChatChannel::whisper, ChatChannel::party}) {
      std::ranges::copy(chat_lines(guest, channel), std::back_inserter(lines));
    }
    return lines;
  };
  CHECK(private_lines(ada) == Lines{"[near] Ada: psst", "[Ada to Bo Peep] secret",
                                    "[party Red] Ada: join me here", "[party Red] Ada: alone"});
  CHECK(private_lines(near) == Lines{"[near] Ada: psst"});
  CHECK(private_lines(far) == Lines{"[Ada to Bo Peep] secret"});
  CHECK(private_lines(other_land) == Lines{"[party Red] Ada: join me here"});
  CHECK(game.log.lines ==
        Lines{"Ada joined", "Bo joined", "Bo Peep joined", "Cy joined", "Ada: hello"});
}

TEST_CASE_FIXTURE(AdaJoined, "a mistyped command gets a hint, and is not sent to other players") {
  Guest& bo = join("Bo");

  for (const char* text :
       {"/wisper Bo x", "/w Boo x", "/w Bo", "/w", "/say", "/p x", "/party join"}) {
    const std::size_t before = chat_lines(ada, ChatChannel::notice).size();
    say(ada, text);
    CHECK(chat_lines(ada, ChatChannel::notice).size() == before + 1);
  }
  say(ada, "/who");
  CHECK(chat_lines(ada, ChatChannel::notice).back() == "2 playing: Ada, Bo");
  say(ada, "/help");
  CHECK(chat_lines(ada, ChatChannel::notice).back() ==
        "/who lists the players. In the window, /where tells your place.");

  CHECK(chat_lines(bo, ChatChannel::world).empty());
  CHECK(chat_lines(bo, ChatChannel::whisper).empty());
}

TEST_CASE_FIXTURE(AdaJoined, "partners speak under their own names, and hear each line once") {
  ada.client.add_partner({"Bo"});
  run(200ms);

  ada.client.send({"/say hi", 1});
  run(200ms);

  CHECK(chat_lines(ada, ChatChannel::say) == Lines{"[near] Bo: hi"});
}

TEST_CASE("names are cleaned and made distinct, and a name is free again once its owner leaves") {
  TestGame game;
  const auto assigned_name = [&](const std::string& wanted) {
    return game.rules.name_of(game.join(wanted).client.id());
  };

  CHECK(assigned_name(" Ada\n") == "Ada");
  CHECK(assigned_name("a\u200bDA") == "aDA-2");
  CHECK(assigned_name("\xff\t") == "Player");
  CHECK(assigned_name("ДмитрийДмитрий") == "ДмитрийДмитр");
  CHECK(assigned_name("ДмитрийДмитрий") == "ДмитрийДмит-2");

  game.match.guests[0].client.leave();
  game.run(1s);
  CHECK(assigned_name("Ada") == "Ada");
  CHECK(std::ranges::count(game.log.lines, "Ada left") == 1);
  CHECK(std::ranges::count(chat_lines(game.match.guests[1], ChatChannel::banner), "Ada left") == 1);
}

TEST_CASE("every roster comes to match the server's, while a crowd comes and goes") {
  TestGame game{{.link = "delay 40ms", .server = {.max_players = 200}}};
  for (int count = 0; count < 130; ++count) {
    game.match.connect({"Bot"});
    if (count > 60 && count % 5 == 0) game.match.guests[count - 60].client.leave();
    game.run(10ms);
  }
  game.run(3s);
  game.match.guests.back().client.send({"/who"});
  game.run(200ms);

  std::set<std::string> names;
  for (const auto& [id, profile] : game.systems.context.profiles.all()) names.insert(profile.name);
  REQUIRE(names.size() == 117);

  for (const Guest& guest : game.match.guests) {
    if (guest.client.state() != tickwire::ClientState::playing) continue;
    const Roster roster = roster_of(guest);
    REQUIRE(roster.size() == names.size());
    for (const auto& [id, profile] : game.systems.context.profiles.all()) {
      REQUIRE(roster.find(id)->name == profile.name);
      REQUIRE(roster.find(id)->score.ping_ms == doctest::Approx(80).epsilon(0.3));
    }
  }
  CHECK(chat_lines(game.match.guests[0], ChatChannel::banner).size() < 50);
  CHECK(chat_lines(game.match.guests.back(), ChatChannel::notice)
            .at(0)
            .starts_with("117 playing: Bot, "));
}

TEST_CASE("a new player's first line comes after the banner that says they joined") {
  for (int wait = 0; wait < 4; ++wait) {
    TestGame game;
    game.run(wait * 17ms);
    Guest& ada = game.join();
    game.say(ada, "hi");

    Lines shown;
    for (const Message& message : ada.heard) {
      for (const Line& line : message.lines) shown.push_back(to_string(line));
    }
    CHECK(shown == Lines{"Ada joined", "Ada: hi"});
  }
}

TEST_CASE_FIXTURE(AdaJoined, "when the chat queue is full, a line is refused with a notice") {
  ChatQueue& chat_queue = systems.context.chat_queue;
  for (std::size_t line = 0; line < ChatQueue::busy_lines + 200; ++line) chat_queue.banner("news");

  say(ada, "lost");
  run(2s);
  say(ada, "heard");

  CHECK(chat_lines(ada, ChatChannel::world) == Lines{"Ada: heard"});
  CHECK(chat_lines(ada, ChatChannel::notice).at(0).starts_with("Not sent: the chat is too busy"));
}

TEST_CASE("once rosters are up to date, idle players are sent no messages") {
  TestGame game{{.link = "delay 30ms"}};
  Guest& ada = game.join();
  game.join("Bo");
  game.run(3s);

  ada.heard.clear();
  game.run(10s);

  CHECK(ada.heard.empty());
}

}  // namespace
}  // namespace cubes::testing
