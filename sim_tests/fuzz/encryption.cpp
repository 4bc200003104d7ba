// The fuzz target for protocol 2's datagrams. A real client and server exchange packets through a
// relay, and each step of the script decides what the relay does with the next datagram.
//
// Both ends have fixed secrets, so the relay knows the keys and can also act as a hostile peer.
#include <deque>

#include "net/testing/fixed_secret_platform.hpp"
#include "net/testing/udp_relay.hpp"
#include "sim_tests/fuzz/script.hpp"
#include "sim_tests/fuzz/targets.hpp"

namespace fuzz {
namespace {

using namespace std::chrono_literals;
using namespace tickwire;
using RelayedDatagram = testing::UdpRelay::RelayedDatagram;

enum class Interference {
  none,
  drop,
  repeat,
  reflect,
  change_port,
  /// These two XOR the step's bytes into the datagram, or send them before it.
  alter,
  insert,
  /// These two encrypt again, after changing or replacing the type and the plaintext.
  alter_plaintext,
  replace_plaintext,
};

void xor_into(std::vector<std::byte>& target, Bytes mask) {
  target.resize(std::max(target.size(), mask.size()));
  for (std::size_t i = 0; i < mask.size(); ++i) target[i] ^= mask[i];
}

struct End {
  End(Machine& machine, bool listens)
      : platform{machine},
        socket{platform.open({.bind = {.port = default_port}})},
        transport{make_transport(
            *socket, platform,
            {.peers = 2, .listens = listens, .responder = listens ? &responder : nullptr})} {}

  void update() {
    transport->receive([this](const TransportEvent& event) {
      if (event.kind == TransportEvent::Kind::connected) {
        transport->mark_established(event.peer);
        for (const testing::Packet& packet : packets) {
          transport->send(event.peer, Channel::reliable, packet);
        }
        transport->send(event.peer, Channel::unreliable, packets.front());
      } else if (event.kind == TransportEvent::Kind::received) {
        if (event.channel != Channel::reliable) return;
        received.emplace_back(event.bytes.begin(), event.bytes.end());
      } else if (event.kind == TransportEvent::Kind::misbehaved) {
        disturbed = true;
        transport->close(event.peer, 1);
      } else if (event.kind == TransportEvent::Kind::closed) {
        disturbed = true;
      }
    });
    transport->flush();
  }

  const std::vector<testing::Packet> packets{testing::Packet(20, std::byte{1}),
                                             testing::Packet(2500, std::byte{2})};
  testing::FixedSecretPlatform platform;
  secure::Responder responder{std::nullopt, platform};
  std::unique_ptr<Socket> socket;
  std::unique_ptr<Transport> transport;
  std::vector<testing::Packet> received;
  bool disturbed = false;
};

class RelayedConnection {
 public:
  explicit RelayedConnection(const std::vector<FuzzStep>& steps)
      : steps_{steps.begin(), steps.end()} {
    relay_.intercept = [this](const RelayedDatagram& datagram) { intercept(datagram); };
    client_.transport->connect(relay_.address(), Protocol::encrypted);
  }

  /// True if all packets arrived.
  bool run() {
    for (int tick = 0; tick < 40; ++tick) {
      network_.advance_to(network_.now() + 50ms);
      client_.update();
      relay_.update();
      server_.update();
      relay_.update();
    }

    for (const End* end : {&client_, &server_}) {
      const bool intact =
          end->received.size() <= end->packets.size() &&
          std::equal(end->received.begin(), end->received.end(), end->packets.begin());
      check_invariant(used_keys_ || (intact && !end->disturbed),
                      "without the keys, a relay can only lose datagrams");
    }
    return client_.received == client_.packets && server_.received == server_.packets;
  }

 private:
  void intercept(RelayedDatagram datagram) {
    if (secure::type_of(datagram.bytes) == secure::Type::response) response_ = datagram.bytes;
    if (steps_.empty()) return relay_.forward(datagram);
    const FuzzStep step = std::move(steps_.front());
    steps_.pop_front();
    const Bytes bytes = bytes_of(step.bytes);

    const auto interference = static_cast<Interference>(step.kind);
    switch (interference) {
      case Interference::none:
        break;
      case Interference::drop:
        return;
      case Interference::repeat:
      case Interference::reflect:
        relay_.forward(
            {datagram.to_server == (interference == Interference::repeat), datagram.bytes});
        break;
      case Interference::change_port:
        relay_.change_port();
        break;
      case Interference::alter:
        xor_into(datagram.bytes, bytes);
        break;
      case Interference::insert:
        relay_.forward({datagram.to_server, {bytes.begin(), bytes.end()}});
        break;
      case Interference::alter_plaintext:
      case Interference::replace_plaintext:
        encrypt_again(datagram, bytes, interference == Interference::replace_plaintext);
        break;
    }
    relay_.forward(datagram);
  }

  void encrypt_again(RelayedDatagram& datagram, Bytes bytes, bool replace) {
    const noise::KeyPair ephemeral{random_secret<noise::key_bytes>(client_.platform)};
    if (response_.empty() || secure::type_of(datagram.bytes) < secure::Type::data) return;
    const auto handshake = noise::complete(bytes_of(std::string_view{"tickwire 2"}), ephemeral, {},
                                           Bytes{response_}.subspan(9));
    const noise::CipherKey& key =
        datagram.to_server ? handshake.value().keys.send : handshake.value().keys.receive;
    std::vector<std::byte>& wire = datagram.bytes;
    const std::uint32_t counter = secure::read_little_endian(Bytes{wire}.subspan(4, 4));

    // The type, then the plaintext.
    std::vector<std::byte> content(1 + wire.size() - secure::overhead_bytes);
    if (!noise::decrypt(key, counter, Bytes{wire}.first(secure::header_bytes),
                        Bytes{wire}.subspan(secure::header_bytes), content.data() + 1)) {
      return;
    }
    content[0] = wire[0];
    if (replace) content.resize(1);
    xor_into(content, bytes);

    used_keys_ = true;
    wire[0] = content[0];
    wire.resize(content.size() - 1 + secure::overhead_bytes);
    noise::encrypt(key, counter, Bytes{wire}.first(secure::header_bytes), Bytes{content}.subspan(1),
                   &wire[secure::header_bytes]);
  }

  std::deque<FuzzStep> steps_;
  VirtualNetwork network_{1};
  Machine& host_ = network_.add_machine();
  End server_{host_, true};
  End client_{network_.add_machine(), false};
  testing::UdpRelay relay_{network_, host_.address(default_port)};
  std::vector<std::byte> response_;
  bool used_keys_ = false;
};

}  // namespace

bool feed_encryption(std::string_view input) {
  const FuzzScript script = read_script(input);
  return RelayedConnection{script.steps}.run() && !script.steps.empty();
}

Seeds encryption_seeds() {
  Seeds seeds;
  for (int kind = 0; kind <= static_cast<int>(Interference::replace_plaintext); ++kind) {
    for (const std::size_t position : {1, 3, 4, 8}) {
      FuzzScript script{.steps = std::vector<FuzzStep>(16, {FuzzStep::Kind{}, {}})};
      script.steps[position] = {static_cast<FuzzStep::Kind>(kind), std::string(1, '\0')};
      seeds.push_back(write_script(script));
    }
  }
  return seeds;
}

}  // namespace fuzz
