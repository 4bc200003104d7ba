#include <thread>

#include "football_rules.hpp"
#include "net/base/random.hpp"
#include "net/platform/worker_pool.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/raw_peer.hpp"
#include "net/wire/table.hpp"

namespace {

constexpr int players = 60;
constexpr int spectators = 4;

/// Just large enough to use workers. Bots make up the number, since they cost the test little.
struct LargeMatch : DotMatch {
  explicit LargeMatch(int threads, int bots = 37)
      : DotMatch{
            {.link = "delay 10ms 5ms loss 3%",
             .server = {.max_players = 200, .max_spectators = spectators, .threads = threads}}} {
    for (int i = 0; i < bots; ++i) {
      world().add_bot({"bot"}, [](Seat /*seat*/) { return Keys{.dx = 1}; });
    }
    for (int i = 0; i < spectators; ++i) connect({}, {.spectate = true});
    for (int i = 0; i < players; ++i) {
      const Encryption encryption = i % 10 == 0 ? Encryption::off : Encryption::preferred;
      connect({}, {.encryption = encryption}).controls = wander(i);
    }
    REQUIRE(run_until(10s, [&] {
      return std::ranges::all_of(
          guests, [](const Guest& guest) { return guest.client.state() == ClientState::playing; });
    }));
  }

  [[nodiscard]] std::size_t workers_started() {
    return inspect(server).workers().workers_started();
  }
};

struct Outcome {
  /// Hashes, in order, of the hooks' calls and of what the clients have received.
  std::uint64_t hooks = 0;
  std::uint64_t views = 0;
  std::uint64_t bytes_sent = 0;

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

/// Notes on which threads the game's `read` runs.
struct ReadWatcher final : detail::Observer {
  void note() { (std::this_thread::get_id() == caller ? on_caller : on_worker) = true; }

  void on_records(detail::Part /*part*/, detail::Words /*records*/) override { note(); }
  void on_message(detail::Part /*part*/, detail::PayloadReader /*message*/) override { note(); }
  void on_move(detail::Words /*player*/, detail::Words /*input*/,
               const detail::Patches& /*patches*/, const ServerMove& /*move*/) override {}
  void on_shared_step(const detail::BodyRows& /*rows*/,
                      const detail::Patches& /*patches*/) override {}
  void on_set_body(detail::Words /*player*/, const detail::BodyWords& /*body*/) override {}

  std::thread::id caller = std::this_thread::get_id();
  std::atomic<bool> on_caller = false;
  std::atomic<bool> on_worker = false;
};

Outcome play(int threads, bool interest_hook) {
  LargeMatch match{threads};
  Outcome outcome;
  const auto mix = [](std::uint64_t& hash, auto value) {
    hash = mix_bits(hash + 1 + static_cast<std::uint64_t>(value));
  };

  std::atomic<bool> hook_on_worker = false;
  const auto hook = [&, caller = std::this_thread::get_id()](Seat viewer, EntityId id, const Dot&) {
    if (std::this_thread::get_id() != caller) hook_on_worker = true;
    mix(outcome.hooks, viewer.id);
    mix(outcome.hooks, id);
    return static_cast<int>(id) % 3 == 0 ? Interest::hidden() : Interest::by_distance();
  };
  ReadWatcher reads;
  detail::TestAccess::attach_observer(reads, match.server);
  if (interest_hook) match.world().set_interest(hook);
  match.rules.each_tick = [&](World<Dots>& world) {
    const Seat seat = world.seats()[world.tick() % world.seats().size()];
    world.set_detail(seat.id, {std::to_string(++match.rules.score.value)});
  };
  match.guests.back().controls = [](int /*seat*/) { return Keys{.dx = 1, .paint = true}; };
  match.guests.back().client.send({"hello"});
  match.run(500ms);

  for (Guest& guest : match.guests) {
    const Table& seen = inspect(guest.client).newest_entities();
    CHECK(seen.size() > 0);
    for (const detail::Word word : seen.words) mix(outcome.views, word);
    mix(outcome.views, guest.client.status().value);
    mix(outcome.views, guest.heard.size());
  }
  outcome.bytes_sent = match.server.stats().bytes_sent;
  CHECK(!hook_on_worker.load());
  CHECK(reads.on_caller.load());
  CHECK(!reads.on_worker.load());
  CHECK((match.workers_started() > 0) == (threads > 1));
  return outcome;
}

}  // namespace

TEST_CASE("players and spectators get the same from 1, 2 and 8 threads") {
  const Outcome alone = play(1, false);
  CHECK(play(2, false) == alone);
  CHECK(play(8, false) == alone);
}

TEST_CASE("an interest hook is called on the caller's thread, in the same order") {
  const Outcome alone = play(1, true);
  CHECK(alone.hooks != 0);
  CHECK(play(2, true) == alone);
  CHECK(play(8, true) == alone);
}

TEST_CASE("workers choose the same shared bodies as one thread does") {
  const auto bytes_sent = [](int threads) {
    football::FootballRules rules;
    testing::Match<football::Football> match{rules,
                                             {.server = {.max_players = 200, .threads = threads}}};
    for (int i = 0; i < 65; ++i) {
      match.world().add_bot({}, [](Seat /*seat*/) { return football::Keys{}; });
    }
    for (int i = 0; i < 40; ++i) match.connect().held[0] = {.x = 1, .snowball = i % 4 == 0};
    match.run(700ms);

    CHECK((inspect(match.server).workers().workers_started() > 0) == (threads > 1));
    return match.server.stats().bytes_sent;
  };
  CHECK(bytes_sent(8) == bytes_sent(1));
}

TEST_CASE("bad clients that workers handle together are disconnected, and nobody else") {
  LargeMatch match{8};
  std::deque<testing::RawPeer> peers;
  const auto run = [&](Duration length) {
    match.run(length, [&] {
      for (testing::RawPeer& peer : peers) peer.update();
    });
  };
  for (int i = 0; i < 40; ++i) {
    peers.emplace_back(match.network.add_machine(), match.address(), Protocol::encrypted);
  }
  run(500ms);
  for (std::size_t i = 0; i < peers.size(); ++i) {
    peers[i].send_hello([&](wire::Hello::Builder hello) {
      hello.setAttempt(1);
      hello.getToken()[0] = i;
    });
  }
  run(200ms);
  const int honest = match.server.stats().players - static_cast<int>(peers.size());
  REQUIRE(honest == 37 + players);

  const testing::Packet noise(40, std::byte{0xA7});
  const testing::Packet wrong_type = testing::pack<capnp::AnyPointer>(
      [](capnp::AnyPointer::Builder root) { root.setAs<capnp::Text>("text"); });
  const testing::Packet refused_input = testing::pack<wire::Pulse>([](wire::Pulse::Builder pulse) {
    auto copies = pulse.initCopies();
    copies.setFirst(1);
    copies.setCount(1);
    copies.initInputs(1).set(0, 100);
  });
  const std::array packets{noise, wrong_type, refused_input};
  for (std::size_t i = 0; i < peers.size(); ++i) peers[i].send(Channel::unreliable, packets[i % 3]);
  run(200ms);

  for (std::size_t i = 0; i < peers.size(); ++i) {
    unpack<wire::ToClient>(peers[i].reliable.back(), [&](wire::ToClient::Reader last) {
      REQUIRE(last.isGoodbye());
      CHECK(std::string{last.getGoodbye().getText()} ==
            (i % 3 == 2 ? "it sent too long a step" : "it sent a malformed message"));
    });
  }
  CHECK(match.server.stats().players == honest);
}

TEST_CASE("a server with 100 clients starts no worker") {
  LargeMatch match{8, 100 - players - spectators};
  match.run(200ms);
  CHECK(match.workers_started() == 0);
}

TEST_CASE("an exception from a hook loses none of the datagrams that workers have decrypted") {
  struct FailingRules : Rules<Dots> {
    Walker join(World<Dots>& /*world*/, Seat /*seat*/, const Words& /*hello*/) override {
      return {};
    }
    void hear(World<Dots>& /*world*/, ClientId /*client*/, const Words& /*words*/) override {
      if (++heard == 5) throw std::length_error{"from the game"};
    }
    int heard = 0;
  } rules;
  testing::Match<Dots> match{rules, {.server = {.max_players = 200, .threads = 2}}};
  for (int i = 0; i < 100; ++i) match.world().add_bot({}, [](Seat /*seat*/) { return Keys{}; });
  for (int i = 0; i < 40; ++i) match.connect();
  match.run(1s);

  match.server_frozen = true;
  for (Guest& guest : match.guests) guest.client.send({"hello"});
  match.run(40ms);
  CHECK_THROWS_AS(match.server.update(), std::length_error);
  match.server.update();
  CHECK(rules.heard == 40);
}

TEST_CASE("a number of threads outside the limits is refused") {
  CHECK_THROWS_WITH_AS(DotMatch{{.server = {.threads = 0}}},
                       "a server takes from 1 to 64 threads, not 0", UsageError);
  CHECK_THROWS_AS(DotMatch{{.server = {.threads = thread_limit + 1}}}, UsageError);
}
