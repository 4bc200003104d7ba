// Passwords and keys, as real clients use them.
#include <algorithm>
#include <string>

#include "net/auth/guess_limits.hpp"
#include "net/testing/dot_match.hpp"
#include "tickwire/credentials.hpp"

using Why = Ending::Reason;

namespace {

bool is_playing(const Guest& guest) {
  return guest.client.state() == ClientState::playing;
}

void use_up_guesses(PasswordMatch& match, Machine& machine) {
  for (int i = 0; i < 10; ++i) {
    const Guest& guess = match.join_from(machine, {.password = std::to_string(i)});
    REQUIRE(guess.client.ending().reason == Why::wrong_password);
  }
}

/// How many wrong passwords are checked in a minute, if one arrives each millisecond.
int guesses_in_a_minute(GuessLimits& limits, const std::function<Ip(int)>& source) {
  int checked_guesses = 0;
  for (int i = 0; i < 60'000; ++i) {
    const Time now{i * 1ms};
    if (limits.wait(source(i), now) > 0s) continue;
    limits.record_failure(source(i), now);
    ++checked_guesses;
  }
  return checked_guesses;
}

}  // namespace

TEST_CASE_FIXTURE(PasswordMatch, "a client is told whether its password was missing or wrong") {
  CHECK(join_with({}).client.ending().reason == Why::needs_password);
  CHECK(join_with({.password = "Open Sesame"}).client.ending().reason == Why::wrong_password);
  CHECK(rules.applicants.empty());

  CHECK(is_playing(join_with({.password = password})));
  CHECK(is_playing(join_with({.password = " open sesame\r\n"})));
  CHECK(server.stats().refusals.needs_password == 1);
  CHECK(server.stats().refusals.wrong_password == 1);
}

TEST_CASE("a client with a password can join a server that has none") {
  DotMatch match;
  const Guest& guest = match.connect_from(match.network.add_machine(), {.password = password});
  match.run(200ms);

  CHECK(is_playing(guest));
}

TEST_CASE("a server rejects a password that is only whitespace") {
  const testing::MatchOptions options{.server = {.password = " \n"}};
  CHECK_THROWS_WITH_AS(DotMatch{options}, "the password contains only whitespace", UsageError);
}

TEST_CASE("a client with a wrong password is not told that the server is full") {
  PasswordMatch match{1};
  match.join_with({.password = password});

  CHECK(match.join_with({.password = "guess"}).client.ending().reason == Why::wrong_password);
  CHECK(match.join_with({.password = password}).client.ending().reason == Why::full);
  CHECK(match.server.stats().refusals.full == 1);
}

TEST_CASE_FIXTURE(PasswordMatch, "after ten wrong passwords an address waits, and no other does") {
  Machine& guesser = network.add_machine();
  use_up_guesses(*this, guesser);

  // Even the correct password is refused, or the reply would reveal whether a guess was right.
  const Ending& ending = join_from(guesser, {.password = password}).client.ending();
  CHECK(ending.reason == Why::too_many_guesses);
  CHECK(ending.text == "the server has had too many wrong passwords: try again in 4 s");
  CHECK(server.stats().refusals.too_many_guesses == 1);
  CHECK(is_playing(join_with({.password = password})));

  run(5s);
  CHECK(is_playing(join_from(guesser, {.password = password})));
}

TEST_CASE_FIXTURE(PasswordMatch,
                  "a guesser at a player's own address does not keep them from resuming") {
  Machine& machine = network.add_machine();
  const Guest& player =
      join_from(machine, {.password = password, .key = anns_key, .encryption = Encryption::off});
  use_up_guesses(*this, machine);

  machine.change_ports();
  run(3s);

  CHECK(player.client.stats().resumes == 1);
  CHECK(is_playing(player));
  CHECK(join_from(machine, {.password = password}).client.ending().reason == Why::too_many_guesses);
}

TEST_CASE("wrong passwords are limited per address, per network and overall") {
  GuessLimits limits;
  const Ip trusted = ipv4(192, 0, 2, 1);
  const Ip newcomer = ipv4(198, 51, 100, 1);
  const Time end{59'999ms};
  limits.record_success(trusted);

  SUBCASE("one address") {
    CHECK(guesses_in_a_minute(limits, [](int) { return ipv4(10, 0, 0, 1); }) == 10 + 11);
    CHECK(limits.wait(ipv4(10, 0, 0, 2), end) == 0s);
  }
  SUBCASE("an IPv4 network") {
    CHECK(guesses_in_a_minute(limits, [](int i) { return ipv4(10, 0, 0, i); }) == 30 + 59);
    CHECK(limits.wait(newcomer, end) == 0s);
  }
  SUBCASE("an IPv6 network") {
    const auto source = [](int i) { return Ip{0xfd, 0, 0, 0, 0, 0, std::uint8_t(i), 1}; };
    CHECK(guesses_in_a_minute(limits, source) == 30 + 59);
    CHECK(limits.wait(newcomer, end) == 0s);
  }
  SUBCASE("any number of networks") {
    CHECK(guesses_in_a_minute(limits, [](int i) { return ipv4(10, i >> 8, i, 1); }) == 100 + 299);
    CHECK(limits.wait(newcomer, end) > 0s);
  }
  CHECK(limits.wait(trusted, end) == 0s);
}

TEST_CASE("many hellos from one address are handled a few per tick, and no client reconnects") {
  constexpr int crowd = 1000;
  PasswordMatch match{crowd};
  Machine& machine = match.network.add_machine();
  for (int i = 0; i < crowd; ++i) {
    match.connect_from(machine,
                       {.password = password, .key = anns_key, .encryption = Encryption::off});
  }
  // The game refuses them all, since a thousand players would only slow the test.
  match.rules.closed = true;

  std::size_t before = 0;
  std::size_t max_per_tick = 0;
  match.rules.each_tick = [&](DotRules::World&) {
    const std::size_t now = match.rules.applicants.size();
    max_per_tick = std::max(max_per_tick, now - std::exchange(before, now));
  };
  match.run(2100ms);
  REQUIRE(match.rules.applicants.size() < crowd);
  const Guest& last = match.guests.back();
  match.run(600ms);

  CHECK(max_per_tick == 7);
  CHECK(match.server.stats().refusals.by_game == crowd);
  // Had any client reconnected, there would be more applicants, or others would have overtaken it.
  CHECK(match.rules.applicants.size() == crowd);
  CHECK(last.client.ending().reason == Why::refused);
}

TEST_CASE_FIXTURE(PasswordMatch, "the game learns each applicant's address and key") {
  Guest& ann = join_with({.password = password, .key = anns_key});
  const Guest& second_window = join_from(ann.machine, {.password = password, .key = anns_key});
  const Guest& guest = join_with({.password = password});
  ann.client.add_partner({});
  run(200ms);

  REQUIRE(rules.applicants.size() == 4);
  CHECK(rules.applicants[0].address.ip == ann.machine.address(0).ip);
  CHECK(rules.applicants[0].key == public_key(anns_key));
  CHECK(!rules.applicants[0].partner_of);
  CHECK(!rules.applicants[2].key);
  CHECK(rules.applicants[3].key == public_key(anns_key));
  CHECK(rules.applicants[3].partner_of == client_id(ann));

  CHECK(connection(second_window).key == public_key(anns_key));
  CHECK(!connection(guest).key);
  CHECK(server.stats().players == 4);
}

TEST_CASE_FIXTURE(PasswordMatch,
                  "a player with a password and a key resumes from another address") {
  Guest& ann = join_with({.password = password, .key = anns_key});
  const EntityId id = ann.client.id();
  ann.machine.change_ip();
  run(3s);

  CHECK(is_playing(ann));
  CHECK(ann.client.id() == id);
  CHECK(connection(ann).address.ip == ann.machine.address(0).ip);
  CHECK(connection(ann).key == public_key(anns_key));
  CHECK(rules.applicants.size() == 1);
}

TEST_CASE_FIXTURE(PasswordMatch, "everyone with the password joins once at 40% loss") {
  const Link link = parse_link("delay 125ms loss 40%");
  for (int i = 0; i < 16; ++i) {
    connect_from(network.add_machine({.link = both_ways(link)}),
                 {.password = password, .key = anns_key});
  }
  run(20s);

  CHECK(rules.joined.size() == 16);
  CHECK(std::ranges::all_of(guests, is_playing));
}

TEST_CASE_FIXTURE(JoinedMatch, "the host sees a connection's loss in each direction") {
  guest.machine.set_link({.up = parse_link("loss 30%"), .down = parse_link("lan")});
  run(20s);
  CHECK(std::abs(connection(guest).loss_up - 0.3) < 0.1);
  CHECK(connection(guest).loss_down < 0.05);

  guest.machine.set_link({.up = parse_link("lan"), .down = parse_link("loss 30%")});
  run(20s);
  CHECK(connection(guest).loss_up < 0.05);
  CHECK(std::abs(connection(guest).loss_down - 0.3) < 0.1);
}
