// Replays an exchange that was recorded at protocol version 1 to the current server and client.
// Their replies are compared with the recording only where the protocol allows just one reply.
#include <capnp/any.h>
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <vector>

#include "net/discovery/datagrams.hpp"
#include "net/wire/command.hpp"
#include "sim_tests/protocol/recording.hpp"
#include "sim_tests/protocol/script.hpp"

namespace {

using namespace std::chrono_literals;
using namespace tickwire;
using namespace tickwire::testing;

constexpr std::uint64_t cookie = 0x1122'3344'5566'7788;
constexpr std::size_t magic_bytes = 4;

/// Compares decoded values, so that a field added since, and left at its default, makes no
/// difference.
bool same_message(Bytes actual, Bytes recorded) {
  bool same = false;
  unpack<capnp::AnyPointer>(actual, [&](capnp::AnyPointer::Reader a) {
    unpack<capnp::AnyPointer>(recorded, [&](capnp::AnyPointer::Reader b) {
      same = a.equals(b) == capnp::Equality::EQUAL;
    });
  });
  return same;
}

bool same_datagram(Bytes actual, Bytes recorded) {
  return std::ranges::equal(actual.first(magic_bytes), recorded.first(magic_bytes)) &&
         same_message(actual.subspan(magic_bytes), recorded.subspan(magic_bytes));
}

bool holds_commands(const Packet& packet) {
  bool commands = false;
  unpack<wire::ToServer>(packet, [&](auto message) { commands = message.isCommands(); });
  return commands;
}

/// A hello's proofs cover the server's nonce, so they cannot be replayed. The test of the client
/// shows that they are still made as in the recording.
Packet with_new_proofs(const Packet& packet, RawPeer& client) {
  Packet result = packet;
  unpack<wire::ToServer>(packet, [&](wire::ToServer::Reader recorded) {
    if (!recorded.isHello()) return;
    client.with_challenge([&](wire::Challenge::Reader challenge) {
      result = pack<wire::ToServer>([&](auto message) {
        message.setHello(recorded.getHello());
        message.getHello().setNonce(challenge.getNonce());
        HelloProver{script::password, script::key, client.machine}.prove(challenge,
                                                                         message.getHello());
      });
    });
  });
  return result;
}

/// Clears the fields of a hello that are newer than the recording, and that a client always sets.
Packet without_newer_fields(const Packet& hello) {
  Packet result;
  unpack<wire::ToServer>(hello, [&](wire::ToServer::Reader current) {
    result = pack<wire::ToServer>([&](auto message) {
      message.setHello(current.getHello());
      message.getHello().setTakesDetails(false);
      message.getHello().setTakesBlobs(false);
    });
  });
  return result;
}

std::vector<Packet> packets_of(const RecordedExchange& recording, PacketDirection direction,
                               Channel channel) {
  std::vector<Packet> found;
  for (const RelayedPacket& relayed : recording.packets) {
    if (relayed.direction == direction && relayed.channel == channel)
      found.push_back(relayed.packet);
  }
  return found;
}

struct ExchangeFixture {
  void run(Duration length) {
    for (const Duration end = network.now() + length; network.now() < end;) {
      network.advance_to(network.now() + 1ms);
      for (const auto& update : updaters) update();
    }
  }

  Packet ask(const Address& server, const Packet& query) {
    const auto socket = network.add_machine().open({});
    socket->send({.remote = server}, query);
    socket->flush();
    run(100ms);
    return *share(socket->receive().value().bytes);
  }

  VirtualNetwork network{1};
  std::vector<std::function<void()>> updaters;
};

}  // namespace

// Set TICKWIRE_RECORD_TO=FILE to save this run, as the recording for a new protocol version.
TEST_CASE_FIXTURE(ExchangeFixture, "the current server and client run the recorded script") {
  RecordedExchange current{.query = write_query({"cubes", cookie})};
  script::ScriptedServer server{network.add_machine()};
  updaters.emplace_back([&] { server.update(); });
  run(2s);
  current.listing = ask(server.address(), current.query);

  Relay relay{network, server.address()};
  script::ScriptedClient client{network.add_machine(), relay.address(), Encryption::off};
  updaters.emplace_back([&] { client.update(); });
  updaters.emplace_back([&] {
    relay.update([&](const RelayedPacket& relayed) { current.packets.push_back(relayed); });
  });
  run(700ms);
  client.drop_partner();
  run(700ms);
  server.check();
  client.check();

  server.kick();
  run(100ms);
  client.check_kicked("you were kicked: the end");
  if (const char* file = std::getenv("TICKWIRE_RECORD_TO")) write_recording(current, file);
}

TEST_CASE_FIXTURE(ExchangeFixture, "the current server understands the recorded client") {
  const RecordedExchange recorded = read_recording(RECORDING);
  bool with_reliable_commands = true;
  bool with_pulses = true;
  SUBCASE("on both channels") {}
  SUBCASE("with every pulse lost") {
    with_pulses = false;
  }
  SUBCASE("with only the unreliable copies of its commands") {
    with_reliable_commands = false;
  }

  script::ScriptedServer server{network.add_machine()};
  updaters.emplace_back([&] { server.update(); });
  CHECK(same_datagram(ask(server.address(), recorded.query), recorded.listing));
  RawPeer client{network.add_machine(), server.address()};
  updaters.emplace_back([&] { client.update(); });
  run(200ms);

  // Wait after the hello, so that the server passes every tick that a recorded pulse acknowledges.
  Duration pause = 5s;
  for (const auto& [direction, channel, packet] : recorded.packets) {
    const bool pulse = channel == Channel::unreliable;
    if (direction == PacketDirection::down ||
        (pulse ? !with_pulses : !with_reliable_commands && holds_commands(packet)))
      continue;
    client.send(channel, pulse ? packet : with_new_proofs(packet, client));
    run(pulse ? 20ms : std::exchange(pause, 300ms));
  }
  REQUIRE(!client.closed);
  server.check();
  server.kick();
  run(200ms);

  const std::vector<Packet> recorded_packets =
      packets_of(recorded, PacketDirection::down, Channel::reliable);
  REQUIRE(client.reliable.size() == recorded_packets.size());
  // The server may give the player any id, and may pick any nonce. The layout hash is newer than
  // the recording.
  const auto fixed_parts = [](const Packet& packet) {
    Packet plain = packet;
    unpack<wire::ToClient>(packet, [&](wire::ToClient::Reader message) {
      if (message.isChallenge()) {
        plain = pack<wire::ToClient>([&](auto copy) {
          copy.setChallenge(message.getChallenge());
          copy.getChallenge().disownNonce();
          copy.getChallenge().setLayoutHash(0);
        });
      } else if (message.isWelcome()) {
        plain = pack<wire::ToClient>([&](auto copy) {
          copy.setWelcome(message.getWelcome());
          copy.getWelcome().setPlayer(0);
        });
      }
    });
    return plain;
  };
  for (std::size_t i = 0; i < recorded_packets.size(); ++i) {
    CAPTURE(i);
    CHECK(same_message(fixed_parts(client.reliable[i]), fixed_parts(recorded_packets[i])));
  }
}

TEST_CASE_FIXTURE(ExchangeFixture, "the current client understands the recorded server") {
  RecordedExchange recorded = read_recording(RECORDING);
  std::vector<Packet> recorded_packets =
      packets_of(recorded, PacketDirection::up, Channel::reliable);
  std::erase_if(recorded.packets, [](const RelayedPacket& relayed) {
    return relayed.direction == PacketDirection::up;
  });
  const Packet goodbye = packets_of(recorded, PacketDirection::down, Channel::reliable).back();

  RawPeer server{network.add_machine()};
  script::ScriptedClient client{network.add_machine(), server.machine.address(default_port),
                                Encryption::preferred};
  client.drop_partner();
  updaters = {[&] { server.update(); }, [&] { client.update(); }};
  run(400ms);

  // Replay slower than recorded, so that the client has made each command before it is
  // acknowledged.
  for (const RelayedPacket& relayed : recorded.packets) {
    if (relayed.packet == goodbye) break;
    server.send(relayed.channel, relayed.packet);
    run(50ms);
  }
  client.check();

  std::erase_if(recorded_packets, holds_commands);
  std::erase_if(server.reliable, holds_commands);
  REQUIRE(!server.reliable.empty());
  server.reliable.front() = without_newer_fields(server.reliable.front());
  CHECK(std::ranges::equal(server.reliable, recorded_packets, same_message));

  SUBCASE("up to its goodbye") {
    server.send(Channel::reliable, goodbye);
    run(50ms);
    client.check_kicked("you were kicked: the end");
  }
  SUBCASE("up to the code in its ENet disconnect") {
    server.transport->close(server.peer, 6);
    run(200ms);
    client.check_kicked("you were kicked");
  }
}

TEST_CASE("the current LAN search sends the recorded query, and reads the recorded listing") {
  const RecordedExchange recorded = read_recording(RECORDING);
  const Packet query = write_query({"cubes", cookie});
  CHECK(same_datagram(query, recorded.query));
  CHECK(query.size() >= recorded.query.size());

  const Listing listing = read_listing(recorded.listing).value();
  CHECK(listing.cookie == cookie);
  CHECK(listing.version == wire::PROTOCOL_VERSION);
  CHECK(listing.max_players == 9);
  CHECK(listing.locked);
  CHECK(listing.name == "Listed");
}

TEST_CASE(
    "a recorded command's view time is just before the snapshot that its pulse acknowledges") {
  int checked = 0;
  for (const Packet& packet :
       packets_of(read_recording(RECORDING), PacketDirection::up, Channel::unreliable)) {
    unpack<wire::Pulse>(packet, [&](wire::Pulse::Reader pulse) {
      const Tick newest = pulse.getSnapshotTick();
      std::vector<Command> commands;
      read_commands(pulse.getCopies(), 1, pulse.getCopies().getFirst(), newest, commands);
      for (const Command& command : commands) {
        CHECK(command.view_time / view_time_per_tick <= newest + 1);
        CHECK(command.view_time / view_time_per_tick >= newest - 15);
        ++checked;
      }
    });
  }
  CHECK(checked > 0);
}

TEST_CASE("the recorded snapshots have deltas, deferred rows, arrivals and removals") {
  bool deferred = false;
  bool arrived = false;
  bool removed = false;
  for (const Packet& packet :
       packets_of(read_recording(RECORDING), PacketDirection::down, Channel::unreliable)) {
    unpack<wire::Snapshot>(packet, [&](wire::Snapshot::Reader snapshot) {
      if (snapshot.getBaselineAge() == 0) return;
      deferred |= snapshot.getEntities().hasDeferred();
      arrived |= snapshot.getEntities().hasArrived();
      removed |= snapshot.getEntities().hasRemoved();
    });
  }
  CHECK((deferred && arrived && removed));
}
