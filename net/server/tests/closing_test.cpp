// Messages queued before a disconnect are delivered before it, as far as the link allows.
#include "net/testing/dot_match.hpp"

namespace {

std::vector<Words> long_messages(int count) {
  std::vector<Words> all;
  all.reserve(count);
  for (int i = 0; i < count; ++i) all.push_back({std::to_string(i) + std::string(1000, 'x')});
  return all;
}

}  // namespace

TEST_CASE("a stop or a kick delivers the messages before it, and then the reason") {
  for (const int count : {20, 400}) {
    for (const bool kick : {false, true}) {
      DotMatch match;
      Guest& guest = match.join();
      const std::vector<Words> sent = long_messages(count);
      for (const Words& words : sent) match.world().broadcast(words);

      if (kick) {
        match.world().kick(match.client_id(guest), "bye");
      } else {
        match.server.stop("bye");
      }
      match.run(1100ms);
      CHECK(guest.heard.size() == sent.size());
      CHECK((guest.heard == sent));
      CHECK(guest.client.ending().text.ends_with(": bye"));
    }
  }
}

TEST_CASE("a client that leaves delivers the messages that it has accepted") {
  DotMatch match;
  Guest& leaver = match.join();
  const Guest& listener = match.join();
  const std::vector<Words> sent = long_messages(50);
  for (const Words& words : sent) REQUIRE(leaver.client.send(words));

  leaver.client.leave();
  match.run(2s);
  CHECK((listener.heard == sent));
  CHECK(match.rules.departures == std::vector{Departure::left});
}

TEST_CASE("a stop takes a second at most, however large the backlog on a slow link") {
  DotMatch match{{.link = "delay 20ms rate 64kbit"}};
  match.join();
  for (const Words& words : long_messages(400)) match.world().broadcast(words);

  match.server.stop("bye");
  CHECK(match.run_until(1100ms, [&] { return match.server.stopped(); }));
}

TEST_CASE("on a congested link, the reason for a stop arrives in spite of a backlog") {
  DotMatch match{{.link = "delay 20ms rate 64kbit limit 10"}};
  const Guest& guest = match.join();
  for (int i = 0; i < 1000; ++i) match.world().broadcast({std::string(200, 'x')});
  match.run(8s);

  match.server.stop("bye");
  match.run(1100ms);
  CHECK(guest.heard.size() < 1000);
  CHECK(guest.client.ending().text.ends_with(": bye"));
}

TEST_CASE("messages flow at full speed again once a slow link has recovered") {
  DotMatch match{{.link = "delay 20ms rate 64kbit"}};
  Guest& guest = match.join();
  for (const Words& words : long_messages(400)) match.world().broadcast(words);
  match.run(8s);
  CHECK(guest.heard.size() < 64);

  guest.set_link("delay 20ms");
  CHECK(match.run_until(12s, [&] { return guest.heard.size() == 400; }));
}

TEST_CASE_FIXTURE(JoinedMatch, "a game sees the size of a client's message backlog") {
  guest.set_link("loss 100%");
  for (const Words& words : long_messages(100)) world().broadcast(words);
  run(1s);
  CHECK(connection(guest).backlog_bytes == doctest::Approx(103'000).epsilon(0.02));

  guest.set_link("lan");
  run(5s);
  CHECK(connection(guest).backlog_bytes == 0);
}
