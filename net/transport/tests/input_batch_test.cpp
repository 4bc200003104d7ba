// A listener with workers handles a connection's packets on any thread, but its other events reach
// the caller as if there were no workers.
#include <doctest/doctest.h>

#include <deque>
#include <string>

#include "net/platform/worker_pool.hpp"
#include "net/testing/raw_peer.hpp"

namespace input_batch_test {

using namespace std::chrono_literals;
using namespace tickwire;
using Events = std::vector<std::string>;

/// A packet is one letter. The listener takes lower-case ones in parallel, and declines the rest.
struct Listener {
  explicit Listener(std::size_t slots = 4)
      : transport{make_transport(*socket, machine,
                                 {.peers = slots,
                                  .listens = true,
                                  .responder = &responder,
                                  .workers = &workers,
                                  .on_packet_in_parallel =
                                      [this](const TransportEvent& event) {
                                        const auto letter = static_cast<char>(event.bytes.front());
                                        if (letter >= 'a') in_parallel += letter;
                                        return letter >= 'a';
                                      },
                                  .prefetch_in_parallel = [](PeerId, std::size_t) {}})} {}

  testing::RawPeer& connect(Protocol protocol = Protocol::encrypted) {
    return clients.emplace_back(network.add_machine(), machine.address(default_port), protocol);
  }

  testing::RawPeer& join(Protocol protocol = Protocol::encrypted) {
    testing::RawPeer& client = connect(protocol);
    run(200ms);
    REQUIRE(client.connected);
    events.clear();
    return client;
  }

  /// Sends the letters in one datagram, and lets it arrive.
  void send(testing::RawPeer& client, std::string_view letters) {
    for (const char letter : letters) client.send(Channel::reliable, {std::byte(letter)});
    client.transport->flush();
    wait();
  }

  void wait() { network.advance_to(network.now() + 5ms); }

  void receive() {
    transport->receive([this](const TransportEvent& event) {
      using Kind = TransportEvent::Kind;
      if (event.kind == Kind::connected) transport->mark_established(event.peer);
      if (event.kind == Kind::closed) events.emplace_back("closed");
      if (event.kind != Kind::received) return;

      events.emplace_back(1, static_cast<char>(event.bytes.front()));
      if (events.back() == "F") transport->forget(event.peer);
      if (events.back() == "T") throw std::length_error{"from the handler"};
    });
    transport->flush();
  }

  void run(Duration length) {
    for (const Duration end = network.now() + length; network.now() < end; wait()) {
      for (testing::RawPeer& client : clients) client.update();
      receive();
    }
  }

  VirtualNetwork network{1};
  Machine& machine = network.add_machine();
  std::unique_ptr<Socket> socket = machine.open({.bind = {.port = default_port}});
  secure::Responder responder{std::nullopt, machine};
  WorkerPool workers{1};
  std::unique_ptr<Transport> transport;
  std::deque<testing::RawPeer> clients;

  std::string in_parallel;
  Events events;
};

TEST_CASE_FIXTURE(Listener, "no packet of a connection overtakes one that was declined") {
  testing::RawPeer& client = join();
  send(client, "ab");
  send(client, "cDe");
  send(client, "f");
  receive();

  CHECK(in_parallel == "abc");
  CHECK(events == Events{"D", "e", "f"});
}

TEST_CASE_FIXTURE(Listener, "declined packets keep their order of arrival, in either protocol") {
  testing::RawPeer& first = join();
  testing::RawPeer& second = join();
  testing::RawPeer& plain = join(Protocol::plain);
  send(second, "A");
  send(plain, "B");
  send(first, "C");
  send(second, "D");
  receive();

  CHECK(events == Events{"A", "B", "C", "D"});
}

TEST_CASE_FIXTURE(Listener, "a connection that the handler ends has no more events") {
  testing::RawPeer& client = join();
  send(client, "FA");
  send(client, "B");
  receive();

  CHECK(events == Events{"F"});
}

TEST_CASE_FIXTURE(Listener, "an exception from the handler loses no event, and repeats none") {
  testing::RawPeer& encrypted = join();
  testing::RawPeer& plain = join(Protocol::plain);
  send(encrypted, "TA");
  send(plain, "TB");
  send(encrypted, "C");
  CHECK_THROWS_AS(receive(), std::length_error);
  CHECK_THROWS_AS(receive(), std::length_error);
  receive();

  CHECK(events == Events{"T", "A", "T", "B", "C"});
}

TEST_CASE("a slot is not given away before its last events have been handled") {
  Listener listener{1};
  testing::RawPeer& leaving = listener.join();
  testing::RawPeer& newcomer = listener.connect(Protocol::plain);
  newcomer.transport->flush();
  listener.wait();
  listener.send(leaving, "A");
  leaving.transport->close_now(leaving.peer, 0);
  listener.wait();

  listener.receive();
  CHECK(listener.events == Events{"A", "closed"});
  CHECK(listener.transport->protocol(0) == Protocol::encrypted);

  // With one slot, an address may ask only every 10 s.
  listener.run(11s);
  CHECK(newcomer.connected);
}

}  // namespace input_batch_test
