// Reliable messages, and how sessions carry them through outages.
#include "net/testing/dot_match.hpp"

namespace {

/// Sends a numbered line ten times a second, for `length`.
void chatter(DotMatch& match, Guest& speaker, Duration length, std::vector<Words>& said) {
  for (Duration spent{}; spent < length; spent += 100ms) {
    const Words line{std::to_string(said.size())};
    if (speaker.client.send(line)) said.push_back(line);
    match.run(100ms);
  }
}

}  // namespace

TEST_CASE("every message arrives once and in order under loss") {
  DotMatch match{{.link = "delay 75ms 20ms loss 25% duplicate 5%"}};
  Guest& speaker = match.join();
  const Guest& listener = match.join();

  std::vector<Words> said;
  chatter(match, speaker, 20s, said);
  match.run(10s);

  CHECK(said.size() == 200);
  CHECK(listener.heard == said);
  CHECK(speaker.heard == said);
}

TEST_CASE("a client gets its player back, with no message lost or repeated either way") {
  DotMatch match{{.link = "bad"}};
  Guest& guest = match.join();
  const Guest& other = match.join();
  guest.controls = wander(1);
  const EntityId id = guest.client.id();
  std::vector<Words> said;
  chatter(match, guest, 2s, said);

  const auto black_out = [&](Duration length) {
    guest.set_link("loss 100%");
    chatter(match, guest, length, said);
    CHECK(guest.client.state() == ClientState::interrupted);
    guest.set_link("bad");
  };
  int away_calls = 0;
  SUBCASE("after 8 s of blackout") {
    black_out(8s);
  }
  SUBCASE("after 30 s of blackout") {
    black_out(30s);
    CHECK(other.client.entities().empty());
    away_calls = 1;
  }
  SUBCASE("after its port changes") {
    guest.machine.change_ports();
  }
  SUBCASE("after its address changes") {
    guest.machine.change_ip();
  }
  match.world().broadcast({"welcome back"});
  match.run(5s);

  CHECK(guest.client.state() == ClientState::playing);
  CHECK(guest.client.id() == id);
  CHECK(match.rules.joined.size() == 2);
  CHECK(match.rules.away_calls == away_calls);
  CHECK(match.rules.back_calls == away_calls);

  match.check_convergence();
  CHECK(guest.heard == other.heard);
  CHECK(std::erase(guest.heard, Words{"welcome back"}) == 1);
  CHECK(guest.heard == said);
}

TEST_CASE_FIXTURE(
    JoinedMatch,
    "a link that is dead in either direction alone shows as interrupted until it is back") {
  run(2s);

  const Link dead = parse_link("loss 100%");
  for (const TwoWayLink& link : {TwoWayLink{.up = dead}, TwoWayLink{.down = dead}}) {
    guest.machine.set_link(link);
    run(900ms);
    CHECK(guest.client.state() == ClientState::playing);
    run(200ms);
    CHECK(guest.client.state() == ClientState::interrupted);

    guest.set_link("lan");
    run(300ms);
    CHECK(guest.client.state() == ClientState::playing);
  }
}

TEST_CASE_FIXTURE(JoinedMatch, "an outage shows in the client's loss while it still lasts") {
  run(5s);
  CHECK(guest.client.stats().loss_down < 0.02);

  guest.set_link("loss 100%");
  run(2100ms);
  CHECK(guest.client.stats().loss_down == doctest::Approx(0.5).epsilon(0.02));
  run(5s);
  CHECK(guest.client.stats().loss_down == 1);
}

TEST_CASE("resumes in quick succession lose and repeat nothing") {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    CAPTURE(seed);
    // Only protocol 1 resumes after a change of port.
    DotMatch match{{.seed = seed}};
    Guest& guest = match.join_with({.encryption = Encryption::off});
    guest.set_link("awful");
    guest.controls = wander(1);

    std::vector<Words> said;
    for (int change = 0; change < 8; ++change) {
      guest.machine.change_ports();
      chatter(match, guest, 2s + change * 300ms, said);
    }
    match.run(10s);
    match.check_convergence();

    CHECK(guest.client.state() == ClientState::playing);
    CHECK(guest.client.stats().resumes > 1);
    CHECK(guest.heard == said);
  }
}

TEST_CASE("a resume is never refused as full") {
  DotMatch match{{.server = {.max_players = 1}}};
  Guest& first = match.join();
  first.set_link("loss 100%");
  match.run(15s);
  CHECK(match.join().client.state() == ClientState::playing);

  first.set_link("lan");
  match.run(5s);
  CHECK(first.client.state() == ClientState::playing);
}

TEST_CASE_FIXTURE(JoinedMatch, "after 72 s of silence both ends give up") {
  guest.set_link("loss 100%");

  run(71s);
  CHECK(rules.departures.empty());
  CHECK(guest.client.state() == ClientState::interrupted);

  run(2s);
  CHECK(rules.departures == std::vector{Departure::timed_out});
  CHECK(guest.client.ending().reason == Ending::Reason::lost);
}

TEST_CASE("a client that reads no messages is dropped, and the others are not") {
  DotMatch match;
  Guest& stuck = match.join();
  const Guest& other = match.join();
  stuck.frozen = true;

  for (int i = 0; i < 300; ++i) {
    match.world().broadcast({std::string(2000, 'x')});
    match.run(20ms);
  }
  match.run(1s);

  CHECK(match.rules.departures == std::vector{Departure::overflow});
  CHECK(other.heard.size() == 300);
}

TEST_CASE("the largest message arrives whole, and a larger one is refused at once") {
  DotMatch match{{.link = "bad"}};
  Guest& guest = match.join();
  const Words largest{std::string(max_message_bytes - 9, 'x')};

  CHECK(guest.client.send(largest));
  CHECK_THROWS_AS(guest.client.send({largest.text + "x"}), std::length_error);
  CHECK_THROWS_AS(match.world().broadcast({largest.text + "x"}), std::length_error);
  CHECK_THROWS_AS(match.connect({largest.text + "x"}), std::length_error);
  match.run(5s);

  CHECK(guest.heard == std::vector{largest});
}

TEST_CASE("a client that sends at its own rate limit never trips the server's limit") {
  DotMatch match{{.link = "bursty"}};
  Guest& guest = match.join();

  std::size_t sent = 0;
  match.run(20s, [&] { sent += guest.client.send({"again"}) ? 1 : 0; });
  match.run(5s);

  CHECK((sent > 600 && sent <= 128 + 600));
  CHECK(guest.heard.size() == sent);
}

TEST_CASE("a message sent just before leaving is delivered") {
  DotMatch match{{.link = "wifi"}};
  Guest& leaver = match.join();
  const Guest& other = match.join();

  leaver.client.send({"bye"});
  leaver.client.leave();
  match.run(500ms);

  CHECK(leaver.client.state() == ClientState::ended);
  CHECK(match.rules.departures == std::vector{Departure::left});
  CHECK(other.heard == std::vector{Words{"bye"}});
  CHECK(other.client.entities().empty());
}
