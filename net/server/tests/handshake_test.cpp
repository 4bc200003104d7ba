// Joining and leaving, and the reason that a client is given when it is refused or disconnected.
#include "net/base/sanitize.hpp"
#include "net/testing/dot_match.hpp"
#include "tanks.hpp"

using Why = Ending::Reason;

TEST_CASE("a full server says so at once") {
  DotMatch match{{.server = {.max_players = 1}}};
  Guest& first = match.join();
  const Guest& second = match.connect();
  first.client.add_partner({});
  match.run(200ms);

  CHECK(second.client.ending().reason == Why::full);
  CHECK(second.client.ending().text == "the server is full: its player limit is 1");
  CHECK(first.client.take_partner_refusal() == "the server is full");
}

TEST_CASE("the game's own refusal reaches the user as plain text") {
  DotMatch match;
  const Guest& guest = match.join({"villain"});

  CHECK(guest.client.ending().reason == Why::refused);
  CHECK(guest.client.ending().text == "the server refused: no  villains");
  CHECK(match.rules.joined.empty());
}

TEST_CASE("a client of another game is told which game it reached") {
  DotMatch match;
  Client<tanks::Tanks> tank{{.server = {match.address()}}, {}, match.network.add_machine()};
  match.run(200ms, [&] { tank.update([](int) { return tanks::Controls{}; }); });

  CHECK(tank.ending().reason == Why::wrong_game);
  CHECK(tank.ending().text == "the server is for another game: it runs dots");
}

TEST_CASE("with no answer for 5 s, the client names the port and the likely causes") {
  DotMatch match{{.link = "loss 100%"}};
  const Guest& guest = match.connect();

  match.run(4900ms);
  CHECK(guest.client.state() == ClientState::connecting);
  match.run(200ms);

  CHECK(guest.client.ending().reason == Why::no_answer);
  for (const char* words : {"UDP port 7777", "address", "firewall", "guest Wi-Fi"}) {
    CHECK(guest.client.ending().text.find(words) != std::string::npos);
  }
}

TEST_CASE("of a server's addresses, the one that answers wins") {
  DotMatch match;
  const Address dead = match.network.add_machine().address(default_port);
  const Guest& guest = match.connect_from(match.network.add_machine(), {.server = {dead}});
  match.run(200ms);

  CHECK(guest.client.state() == ClientState::playing);
}

TEST_CASE("everyone joins once at 40% loss") {
  DotMatch match{{.link = "delay 125ms loss 40%"}};
  for (int i = 0; i < 16; ++i) match.connect();
  match.run(20s);

  CHECK(match.rules.joined.size() == 16);
  for (const Guest& guest : match.guests) CHECK(guest.client.state() == ClientState::playing);
}

TEST_CASE("a kick and a shutdown give their reasons") {
  DotMatch match{{.link = "wifi"}};
  const Guest& kicked = match.join();
  const Guest& other = match.join();

  match.world().kick(match.client_id(kicked), "too loud");
  match.run(500ms);
  CHECK(kicked.client.ending().text == "you were kicked: too loud");

  match.server.stop("bedtime");
  CHECK(match.run_until(1100ms, [&] { return match.server.stopped(); }));
  CHECK(other.client.ending().text == "the server stopped: bedtime");
  CHECK(match.rules.departures == std::vector{Departure::kicked, Departure::shutdown});
}

TEST_CASE_FIXTURE(JoinedMatch,
                  "a reason is stripped of direction marks, and truncated between characters") {
  std::string accents;
  for (int i = 0; i < 149; ++i) accents += "é";

  const std::string right_to_left{'\xE2', '\x80', '\xAE'};
  world().kick(client_id(guest), right_to_left + accents + "é");
  run(100ms);
  CHECK(guest.client.ending().text == "you were kicked:  " + accents);
  CHECK(sanitize_line("a\u061Cb\u200Ec\u200Fd") == "a b c d");
}

TEST_CASE("a server stops within a second though a client is silent") {
  DotMatch match;
  match.join().frozen = true;

  match.server.stop("");
  CHECK(match.run_until(1100ms, [&] { return match.server.stopped(); }));
}

TEST_CASE("a client that is destroyed leaves at once") {
  DotMatch match;
  match.join();
  match.guests.clear();
  match.run(50ms);

  CHECK(match.rules.departures == std::vector{Departure::left});
}
