// Invalid or abusive packets from one client affect that client and no other.
#include "net/auth/proofs.hpp"
#include "net/base/limits.hpp"
#include "net/base/random.hpp"
#include "net/server/command_queue.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/raw_peer.hpp"

using Reason = wire::Goodbye::Reason;
using testing::pack;
using testing::Packet;

namespace {

/// An honest client, and a raw peer that has received its challenge.
struct BadClientFixture {
  BadClientFixture() {
    honest.controls = wander(1);
    run(50ms);
  }

  void run(Duration length) {
    match.run(length, [this] { peer.update(); });
  }

  void hello(const std::function<void(wire::Hello::Builder)>& change = [](auto) {}) {
    peer.send_hello([&](wire::Hello::Builder hello) {
      hello.setAttempt(1);
      change(hello);
    });
    run(100ms);
  }

  void send(const std::function<void(wire::ToServer::Builder)>& fill) {
    peer.send(Channel::reliable, pack<wire::ToServer>(fill));
  }
  void pulse(const std::function<void(wire::Pulse::Builder)>& fill) {
    peer.send(Channel::unreliable, pack<wire::Pulse>(fill));
  }
  void commands(std::uint32_t first, std::uint16_t count, std::uint64_t input = 0) {
    send([&](auto message) {
      auto batch = message.initCommands();
      batch.setFirst(first);
      batch.setCount(count);
      batch.initInputs(count).set(0, input);
    });
  }

  void check_goodbye(Reason reason, const std::string& cause) {
    const std::uint64_t snapshots = honest.client.stats().snapshots;
    run(1s);
    CHECK(peer.closed);
    unpack<wire::ToClient>(peer.reliable.back(), [&](wire::ToClient::Reader last) {
      REQUIRE(last.isGoodbye());
      CHECK(last.getGoodbye().getReason() == reason);
      CHECK(std::string{last.getGoodbye().getText()} == cause);
    });

    CHECK(honest.client.stats().snapshots - snapshots == Dots::snapshot_rate);
    CHECK(honest.client.stats().corrections == 0);
    CHECK(match.server.stats().players == 1);
  }
  void check_dropped(const std::string& fault) {
    check_goodbye(Reason::BAD_MESSAGE, "it sent " + fault);
  }

  DotMatch match;
  Guest& honest = match.join();
  testing::RawPeer peer{match.network.add_machine(), match.address()};
};

/// Packs a message with `words` words of unknown fields, which count against the traversal limit.
Packet pack_padded(std::size_t words, const std::function<void(wire::ToServer::Builder)>& fill) {
  return pack<capnp::AnyPointer>([&](capnp::AnyPointer::Builder root) {
    fill(root.initAsAnyStruct(words, 1).as<wire::ToServer>());
  });
}

}  // namespace

TEST_CASE_FIXTURE(BadClientFixture, "an invalid hello is refused with the reason") {
  SUBCASE("another version") {
    hello([](auto hello) { hello.setVersion(2); });
    check_goodbye(Reason::WRONG_VERSION, "it speaks protocol version 1, and this client 2");
  }
  SUBCASE("a wrong nonce") {
    hello([](auto hello) { hello.initNonce(16); });
    check_goodbye(Reason::BAD_MESSAGE, "it did not answer the challenge");
  }
  SUBCASE("a short token") {
    hello([](auto hello) { hello.initToken(3); });
    check_goodbye(Reason::BAD_MESSAGE, "it did not answer the challenge");
  }
  SUBCASE("a resume with an unknown token") {
    hello([](auto hello) { hello.setResume(true); });
    check_goodbye(Reason::EXPIRED, "");
  }
  SUBCASE("a payload of the wrong type") {
    hello([](auto hello) { hello.getPayload().template setAs<capnp::Text>("text"); });
    check_dropped("a malformed message");
  }
  SUBCASE("a payload that unpacks to too much") {
    hello([](auto hello) { hello.getPayload().template initAs<schema::Words>().initText(50'000); });
    check_dropped("an oversized message");
  }
  SUBCASE("commands first") {
    commands(1, 1);
    check_dropped("a message before the hello");
  }
  CHECK(match.rules.joined.size() == 1);
  CHECK(peer.unreliable.empty());
}

TEST_CASE_FIXTURE(BadClientFixture,
                  "a malformed or out-of-range message disconnects only its sender") {
  hello();
  REQUIRE(match.server.stats().players == 2);

  SUBCASE("noise") {
    peer.send(Channel::reliable, Packet(40, std::byte{0xA7}));
    check_dropped("a malformed message");
  }
  SUBCASE("an empty packet") {
    peer.send(Channel::unreliable, {});
    check_dropped("a malformed message");
  }
  SUBCASE("four bytes that claim 64 MiB") {
    peer.send(Channel::reliable, {std::byte{0x40}, std::byte{0x7F}, std::byte{0}, std::byte{0xFF}});
    check_dropped("a malformed message");
  }
  SUBCASE("a request that unpacks to too much") {
    send([](auto to) { to.initRequest().template initAs<schema::Words>().initText(9000); });
    check_dropped("an oversized message");
  }
  SUBCASE("an input that the game refuses") {
    commands(1, 1, 100);
    check_dropped("too long a step");
  }
  SUBCASE("a gap in the commands") {
    commands(2, 1);
    check_dropped("commands that skip a number");
  }
  SUBCASE("too many commands in a batch") {
    commands(1, max_commands_per_batch + 1);
    check_dropped("too many commands at once");
  }
  SUBCASE("too many commands in all") {
    commands(1, 400);
    commands(401, 400);
    check_dropped("a flood of commands");
  }
  SUBCASE("too many requests") {
    for (int i = 0; i < 300; ++i) send([](auto to) { to.setDropPartner(); });
    check_dropped("a flood of messages");
  }
  SUBCASE("a snapshot from the future") {
    pulse([&](auto pulse) {
      pulse.setHasSnapshot(true);
      pulse.setSnapshotTick(match.world().tick() + 100);
    });
    check_dropped("an acknowledgement of a snapshot never sent");
  }
  SUBCASE("a snapshot from before the client joined") {
    pulse([](auto pulse) {
      pulse.setHasSnapshot(true);
      pulse.setSnapshotTick(0x9000'0000);
    });
    check_dropped("an acknowledgement of a snapshot never sent");
  }
  SUBCASE("a message from the future") {
    pulse([](auto pulse) { pulse.setMessagesSeen(5); });
    check_dropped("an acknowledgement of a message never sent");
  }
  SUBCASE("a second hello") {
    hello();
    check_dropped("a second hello");
  }
  CHECK(match.rules.departures == std::vector{Departure::bad_message});
}

// Each read of a field counts against the traversal limit, so any step of a join can throw.
TEST_CASE("a hello that hits the traversal limit at any step leaks no player or id") {
  constexpr std::size_t tries = 120;
  DotMatch match;
  std::deque<testing::RawPeer> peers;
  const auto run = [&] { match.run(40ms, [&] { peers.back().update(); }); };
  const auto say_hello = [&](std::size_t padding, std::uint8_t token, std::uint32_t attempt,
                             const std::optional<SecretKey>& key) {
    testing::RawPeer& peer = peers.emplace_back(match.network.add_machine(), match.address());
    run();
    peer.with_challenge([&](wire::Challenge::Reader challenge) {
      peer.send(Channel::reliable, pack_padded(padding, [&](wire::ToServer::Builder message) {
                  auto hello = testing::init_hello(message, challenge);
                  hello.getToken()[0] = token;
                  hello.setAttempt(attempt);
                  hello.getPayload().initAs<schema::Words>().setText("Ada");
                  HelloProver{"", key, peer.machine}.prove(challenge, hello);
                }));
    });
    run();
  };
  const auto close_now = [&] { peers.back().transport->close_now(peers.back().peer, 0); };

  std::size_t admitted = 0;
  std::size_t partners_admitted = 0;
  for (std::uint8_t token = 1; token <= tries; ++token) {
    const std::size_t padding = max_unpacked_words - token;
    say_hello(padding, token, 1, SecretKey{{1}});
    admitted += match.world().seats().size();
    close_now();

    // This would resume a session that had been left half initialised.
    say_hello(1, token, 2, std::nullopt);
    run();
    if (match.world().seats().size() == 1) {
      peers.back().send(Channel::reliable, pack_padded(padding, [](auto message) {
                          message.initAddPartner().template initAs<schema::Words>().setText("Bo");
                        }));
      run();
      partners_admitted += match.world().seats().size() / 2;
    }
    close_now();
    run();
  }
  CHECK((admitted > 0 && admitted < tries));
  CHECK((partners_admitted > 0 && partners_admitted < tries));

  // Every id that those players had can be allocated again.
  match.run(6s);
  std::size_t highest = 0;
  for (std::size_t i = 0; i < 3 * tries; ++i) {
    highest = std::max(highest, static_cast<std::size_t>(*match.world().spawn({})));
  }
  CHECK(highest == 3 * tries);
}

TEST_CASE_FIXTURE(BadClientFixture,
                  "a peer that never says hello is forgotten, and sent nothing more") {
  run(11s);
  hello();

  CHECK(match.rules.joined.size() == 1);
  CHECK(peer.reliable.size() == 1);
  CHECK(peer.unreliable.empty());
}

TEST_CASE_FIXTURE(BadClientFixture,
                  "a burst of withheld commands gains at most the token bucket's one second") {
  hello();
  run(5s);
  Walker& walker = match.world().player(match.world().seats().back().id);

  commands(1, 400, 1);
  int x = walker.x;
  match.run(1s, [&] {
    peer.update();
    CHECK(walker.x - std::exchange(x, walker.x) <= 4);
  });
  run(5s);

  CHECK(walker.x - home <= 2 * Dots::tick_rate);
  CHECK(walker.x - home + match.server.stats().commands.skipped == 400);
}

TEST_CASE_FIXTURE(BadClientFixture, "a trickle of commands does not hold a player still") {
  honest.client.leave();
  hello();
  commands(1, 1);
  run(2s);
  const int before = match.rules.steps;

  for (std::uint32_t number = 2; number <= 21; ++number) {
    commands(number, 1);
    run(500ms);
  }

  // Each command delays the neutral steps by one tick.
  CHECK(match.rules.steps - before >= 10 * Dots::tick_rate - 20);
}

TEST_CASE("no pattern of withheld commands gains more than one second in any interval") {
  Random random{1};
  CommandQueue queue{TickRate{60}};
  // In thousandths of a command: the largest lead over the clock in any interval that ends now.
  int gain = 0;
  int max_gain = 0;

  for (Tick tick = 0, next_burst = 0; tick < 100'000; ++tick) {
    if (tick == next_burst) {
      next_burst += random.between(1, random.one_in(2) ? 5 : 200);
      for (int count = random.below(150); count > 0 && queue.depth() < 400; --count) {
        queue.push({.number = queue.next_expected()}, tick);
      }
    }
    const CommandQueue::TickPlan plan = queue.plan_tick();
    REQUIRE(plan.apply.size() <= 4);
    gain = std::max(gain + 1000 * static_cast<int>(plan.apply.size()) - 1001, 0);
    max_gain = std::max(max_gain, gain);
  }

  CHECK(max_gain > 50'000);
  CHECK(max_gain <= 60'000);
}

TEST_CASE("however few commands come, a player steps on at least every other tick") {
  for (int gap = 1; gap <= 130; ++gap) {
    CAPTURE(gap);
    CommandQueue queue{TickRate{60}};
    std::size_t steps = 0;
    for (Tick tick = 0; tick < 1200; ++tick) {
      if (tick % gap == 0) queue.push({.number = queue.next_expected()}, tick);
      const CommandQueue::TickPlan plan = queue.plan_tick();
      steps += plan.apply.size() + (plan.neutral_step ? 1 : 0);
    }
    CHECK(steps >= 600);
  }
}

TEST_CASE_FIXTURE(BadClientFixture, "extreme view times and loss reports are clamped") {
  hello();
  const std::uint32_t view_time = match.world().tick() * 16;
  const std::uint64_t look = detail::to_words(Keys{.look = true})[0];
  std::uint32_t first = 1;

  for (const std::int32_t extreme : {INT32_MIN, INT32_MAX}) {
    pulse([&](wire::Pulse::Builder pulse) {
      pulse.setClockMs(UINT16_MAX);
      pulse.setHeldMs(254);
      pulse.setLossUp(255);
      auto batch = pulse.initCopies();
      batch.setFirst(std::exchange(first, first + 3));
      batch.setCount(3);
      batch.setViewTime(view_time + extreme);
      batch.setViewSlips({extreme, extreme});
      batch.setInputs({look, 0, 0});
    });
    run(200ms);
  }

  REQUIRE(match.rules.rewinds.size() == 6);
  for (const auto& seen : match.rules.rewinds) {
    for (const auto& [id, dot] : seen) CHECK(std::abs(dot.x - home) < 60);
  }
  CHECK(match.world().connection(match.world().seats().back().client)->loss_up == 1);
  CHECK(match.rules.departures.empty());
}

TEST_CASE_FIXTURE(BadClientFixture,
                  "a live peer that acknowledges no message is dropped and told why") {
  hello();
  int lines = 0;
  for (; lines < 1000 && match.rules.departures.empty(); ++lines) {
    match.world().broadcast({std::string(2000, 'x')});
    pulse([](auto /*pulse*/) {});
    run(20ms);
  }

  CHECK(lines * 2000 == doctest::Approx(512 << 10).epsilon(0.05));
  check_goodbye(Reason::FELL_BEHIND, "it fell too far behind in taking messages");
}

TEST_CASE("random datagrams disturb nobody") {
  DotMatch match;
  Guest& honest = match.join();
  const auto socket = match.network.add_machine().open({});
  Random random{1};

  match.run(2s, [&] {
    Packet noise(random.below(100));
    for (std::byte& byte : noise) byte = std::byte(random.one_in(3) ? random.next() : 0);
    socket->send({match.address()}, noise);
    socket->flush();
  });

  CHECK(match.server.stats().datagrams_received > 2000);
  CHECK(honest.client.stats().snapshots >= 60);
  CHECK(match.rules.departures.empty());
}
