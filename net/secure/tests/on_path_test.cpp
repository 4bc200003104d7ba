// What someone on the network path can do to an encrypted connection, and changes of address.
#include <algorithm>

#include "net/secure/handshake.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/udp_relay.hpp"
#include "net/transport/limits.hpp"

namespace {

using RelayedDatagram = testing::UdpRelay::RelayedDatagram;

struct OnPathFixture : PasswordMatch {
  Guest& connect_through_relay(ClientOptions options = {}) {
    options.server = {relay.address()};
    options.password = password;
    options.key = anns_key;
    return guests.emplace_back(network.add_machine(), options, Words{"Annabelle"});
  }

  void run_relayed(Duration length) {
    run(length, [&] { relay.update(); });
  }

  /// Walks and chats, and checks that all of it works as on a clean link.
  void play(Guest& guest) {
    guest.controls = wander(1);
    const std::vector<Words> said{{"a private word"}, {std::string(5000, 'x')}};
    for (const Words& words : said) guest.client.send(words);
    run_relayed(2s);
    guest.controls = [](int /*seat*/) { return Keys{}; };
    run_relayed(500ms);

    REQUIRE(guest.client.state() == ClientState::playing);
    CHECK(guest.heard == said);
    CHECK(disagreement(guest) == "");
    CHECK(guest.client.stats().corrections == 0);
    CHECK(inspect(guest.client).connect_attempts() == 1);
    CHECK(rules.joined.size() == 1);
  }

  void capture() {
    relay.intercept = [this](const RelayedDatagram& datagram) {
      captured.push_back(datagram);
      relay.forward(datagram);
    };
  }

  [[nodiscard]] bool captured_text(std::string_view text) const {
    return std::ranges::any_of(captured, [&](const RelayedDatagram& datagram) {
      return !std::ranges::search(datagram.bytes, bytes_of(text)).empty();
    });
  }

  testing::UdpRelay relay{network, address()};
  std::vector<RelayedDatagram> captured;
};

}  // namespace

TEST_CASE("a capture shows names and chat only in protocol 1") {
  for (const Encryption encryption : {Encryption::preferred, Encryption::off}) {
    OnPathFixture match;
    match.capture();
    match.play(match.connect_through_relay({.encryption = encryption}));

    for (const char* text : {"Annabell", "a privat", "xxxxxxxx"}) {
      CAPTURE(text);
      CHECK(match.captured_text(text) == (encryption == Encryption::off));
    }
    const auto size = [](const RelayedDatagram& datagram) { return datagram.bytes.size(); };
    CHECK(size(std::ranges::max(match.captured, {}, size)) == max_datagram_bytes);
  }
}

TEST_CASE_FIXTURE(OnPathFixture, "altered, cut, repeated and reflected datagrams change nothing") {
  std::size_t count = 0;
  std::function<void(RelayedDatagram)> interfere;
  SUBCASE("altered") {
    interfere = [&](RelayedDatagram datagram) {
      if (secure::type_of(datagram.bytes) == secure::Type::cookie) return;
      datagram.bytes[count % datagram.bytes.size()] ^= std::byte{1} << (count % 8);
      relay.forward(datagram);
    };
  }
  SUBCASE("cut") {
    interfere = [&](RelayedDatagram datagram) {
      datagram.bytes.resize(count % datagram.bytes.size());
      relay.forward(datagram);
    };
  }
  SUBCASE("repeated, at once or much later") {
    interfere = [&](const RelayedDatagram& datagram) {
      captured.push_back(datagram);
      relay.forward(datagram);
      relay.forward(captured[count % captured.size() / 2]);
    };
  }
  SUBCASE("reflected") {
    interfere = [&](const RelayedDatagram& datagram) {
      relay.forward({!datagram.to_server, datagram.bytes});
    };
  }

  // The false copies arrive first.
  relay.intercept = [&](const RelayedDatagram& datagram) {
    for (int copy = 0; copy < 3; ++copy, ++count) interfere(datagram);
    relay.forward(datagram);
  };
  Guest& guest = connect_through_relay();
  play(guest);
  CHECK(connection(guest).commands.applied <= guest.client.stats().commands_sent);
  CHECK(connection(guest).loss_up == 0);
}

TEST_CASE_FIXTURE(OnPathFixture, "plaintext does not reach an encrypted connection") {
  Guest& guest = connect_through_relay();
  run_relayed(500ms);

  // ENet's DISCONNECT, for the first slot, with each of ENet's session ids.
  for (const int session : {0x00, 0x10, 0x20, 0x30}) {
    std::vector<std::byte> disconnect(10);
    disconnect[0] = static_cast<std::byte>(session);
    disconnect[2] = std::byte{0x44};
    disconnect[3] = std::byte{0xff};
    relay.forward({true, disconnect});
    relay.forward({false, disconnect});
  }
  play(guest);
}

TEST_CASE_FIXTURE(OnPathFixture, "a copy sent from elsewhere does not redirect a connection") {
  Guest& guest = connect_through_relay();
  run_relayed(500ms);
  const Address before = connection(guest).address;

  const std::unique_ptr<Socket> thief = network.add_machine().open({});
  std::size_t sent = 0;
  relay.intercept = [&](const RelayedDatagram& datagram) {
    if (datagram.to_server) {
      thief->send({.remote = address()}, datagram.bytes);
      sent += datagram.bytes.size();
    }
    relay.forward(datagram);
  };
  play(guest);

  CHECK(connection(guest).address == before);
  std::size_t received = 0;
  while (const std::optional<Datagram> datagram = thief->receive()) {
    CHECK(secure::type_of(datagram->bytes) == secure::Type::path_challenge);
    received += datagram->bytes.size();
  }
  CHECK(received > 0);
  CHECK(received <= sent);
}

TEST_CASE_FIXTURE(OnPathFixture, "blocking protocol 2 does not make a client use protocol 1") {
  relay.intercept = [&](const RelayedDatagram& datagram) {
    if (!secure::type_of(datagram.bytes)) relay.forward(datagram);
  };
  const Guest& guest = connect_through_relay();
  run_relayed(6s);

  CHECK(guest.client.ending().reason == Ending::Reason::no_answer);
  CHECK(guest.client.ending().text.find("offers encryption") != std::string::npos);
  CHECK(rules.applicants.empty());
}

TEST_CASE_FIXTURE(OnPathFixture, "hiding that the server has encryption makes the proofs useless") {
  const auto replace = [](RelayedDatagram& datagram, std::string_view from, std::string_view to) {
    const auto found = std::ranges::search(datagram.bytes, bytes_of(from));
    if (!found.empty()) std::ranges::copy(bytes_of(to), found.begin());
  };
  relay.intercept = [&](RelayedDatagram datagram) {
    if (secure::type_of(datagram.bytes)) return;
    if (datagram.to_server) replace(datagram, "TICKWIRE", "tickwire");
    if (!datagram.to_server) replace(datagram, "tickwire", "TICKWIRE");
    relay.forward(datagram);
  };
  const Guest& guest = connect_through_relay();
  run_relayed(1s);

  CHECK_FALSE(guest.client.security().value().encrypted);
  CHECK(server.stats().refusals.wrong_password == 1);
  CHECK(rules.applicants.empty());
}

TEST_CASE_FIXTURE(OnPathFixture, "a client stays encrypted if protocol 1 answers first") {
  relay.intercept = [&](const RelayedDatagram& datagram) {
    if (!secure::type_of(datagram.bytes) || network.now() > 3s) relay.forward(datagram);
  };
  const Guest& guest = connect_through_relay();
  run_relayed(4s);

  REQUIRE(guest.client.state() == ClientState::playing);
  CHECK(connection(guest).encrypted);
}

TEST_CASE("a changed address or port costs under half a second on wifi, and no resume") {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    DotMatch match{{.link = "wifi", .seed = seed}};
    Guest& guest = match.join();
    guest.controls = wander(1);

    Duration longest_gap{};
    Duration last_arrival = match.network.now();
    std::uint64_t snapshots = 0;
    for (int change = 0; change < 10; ++change) {
      const Address before = match.connection(guest).address;
      change % 2 == 0 ? guest.machine.change_ports() : guest.machine.change_ip();
      match.run(600ms, [&] {
        longest_gap = std::max(longest_gap, match.network.now() - last_arrival);
        const std::uint64_t now = guest.client.stats().snapshots;
        if (std::exchange(snapshots, now) != now) last_arrival = match.network.now();
      });
      CHECK(match.connection(guest).address != before);
      CHECK(match.connection(guest).address.ip == guest.machine.address(0).ip);
    }

    CHECK(longest_gap < 500ms);
    CHECK(inspect(guest.client).connect_attempts() == 1);
    CHECK(guest.client.stats().corrections == 0);
  }
}

TEST_CASE("encryption adds at most 1.5 s to the median join on an awful link") {
  const auto median_join = [](Encryption encryption) {
    std::vector<Duration> times;
    for (std::uint64_t seed = 1; seed <= 41; ++seed) {
      DotMatch match{{.link = "awful", .seed = seed}};
      Machine& machine = match.network.add_machine({.link = both_ways(parse_link("awful"))});
      const Guest& guest = match.join_from(machine, {.encryption = encryption});
      REQUIRE(guest.client.state() == ClientState::playing);
      CHECK(match.connection(guest).encrypted == (encryption != Encryption::off));
      times.push_back(match.network.now());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
  };

  const Duration plain = median_join(Encryption::off);
  const Duration encrypted = median_join(Encryption::preferred);
  MESSAGE("median join: ", plain / 1ms, " ms in protocol 1, ", encrypted / 1ms,
          " ms in protocol 2");
  CHECK(encrypted - plain <= 1500ms);
}
