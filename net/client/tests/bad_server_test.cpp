// How a client handles a server that sends malformed or impossible data.
#include "net/testing/dot_match.hpp"
#include "net/testing/raw_peer.hpp"

using testing::pack;

namespace {

/// A client that a fake server has welcomed as player 1.
struct BadServerFixture {
  BadServerFixture() {
    run();
    server.send(Channel::reliable, pack<wire::ToClient>([](auto to) { to.initChallenge(); }));
    run();
    server.send(Channel::reliable,
                pack<wire::ToClient>([](auto to) { to.initWelcome().setPlayer(1); }));
    run();
  }

  void run() {
    for (int ms = 0; ms < 100; ++ms) {
      network.advance_to(network.now() + 1ms);
      server.update();
      guest.update();
    }
  }

  void snapshot(const std::function<void(wire::Snapshot::Builder)>& change) {
    server.send(Channel::unreliable, pack<wire::Snapshot>([&](auto snapshot) {
                  snapshot.setTick(10);
                  snapshot.initPlayers().setArrived({1});
                  change(snapshot);
                }));
    run();
  }

  void check_ended(const std::string& fault) const {
    CHECK(guest.client.state() == ClientState::ended);
    CHECK(guest.client.ending().reason == Ending::Reason::bad_server);
    CHECK(guest.client.ending().text == "the server sent " + fault);
  }

  VirtualNetwork network{1};
  testing::RawPeer server{network.add_machine(), Protocol::encrypted};
  Guest guest{network.add_machine(), {.server = {server.machine.address(default_port)}}, {}};
};

}  // namespace

TEST_CASE_FIXTURE(BadServerFixture,
                  "a snapshot whose records have unknown extra words is accepted") {
  snapshot([](auto to) { to.getPlayers().setWords({7, 8, 9, 10}); });

  CHECK(guest.client.state() == ClientState::playing);
  CHECK(guest.client.player().x == 7);
  CHECK(guest.client.player().trail == 8);
}

TEST_CASE_FIXTURE(
    BadServerFixture,
    "a client stops making commands if the server confirms them but acknowledges no packets") {
  guest.client.set_aids({.input_copies = false});
  std::uint32_t tick = 10;
  const auto commands_in = [&](int seconds) {
    const auto before = guest.client.stats().commands_sent;
    for (int i = 0; i < seconds * 4; ++i) {
      server.send(Channel::unreliable, pack<wire::Snapshot>([&](auto snapshot) {
                    snapshot.setTick(tick += 15);
                    snapshot.setLastCommand(guest.client.stats().commands_sent);
                    snapshot.initPlayers().setArrived({1});
                  }));
      server.transport->flush();
      for (int frame = 0; frame < 25; ++frame) {
        network.advance_to(network.now() + 10ms);
        guest.update();
      }
    }
    return guest.client.stats().commands_sent - before;
  };

  CHECK(commands_in(5) > 250);
  commands_in(55);
  CHECK(commands_in(5) == 0);
  CHECK(guest.client.state() != ClientState::ended);
}

TEST_CASE_FIXTURE(BadServerFixture, "invalid data from a server ends the session with a reason") {
  SUBCASE("noise") {
    server.send(Channel::unreliable, testing::Packet(40, std::byte{0xA7}));
    run();
    check_ended("a malformed message");
  }
  SUBCASE("an unknown baseline") {
    snapshot([](auto to) { to.setBaselineAge(3); });
    check_ended("a delta against an unknown baseline");
  }
  SUBCASE("someone else's player") {
    snapshot([](auto to) { to.getPlayers().setArrived({2}); });
    check_ended("a snapshot without our player");
  }
  SUBCASE("three players") {
    snapshot([](auto to) { to.getPlayers().setArrived({1, 2, 3}); });
    check_ended("too many records");
  }
  SUBCASE("a repeated id") {
    snapshot([](auto to) { to.initEntities().setArrived({5, 5}); });
    check_ended("ids out of order");
  }
  SUBCASE("records of unequal length") {
    snapshot([](auto to) {
      to.initEntities().setArrived({5, 6});
      to.getEntities().setWords({1, 2, 3});
    });
    check_ended("a list of records of unequal length");
  }
  SUBCASE("the removal of an unknown id") {
    snapshot([](auto to) { to.initEntities().setRemoved({5}); });
    check_ended("the removal of an unknown id");
  }
  SUBCASE("ticks that keep skipping ahead") {
    for (std::uint32_t leap = 1; leap < 20; ++leap) {
      snapshot([&](auto to) { to.setTick(leap * INT32_MAX); });
    }
    check_ended("a tick out of range");
  }
  SUBCASE("a command that we never made") {
    snapshot([](auto to) { to.setLastCommand(50); });
    check_ended("an acknowledgement of a command never sent");
  }
}
