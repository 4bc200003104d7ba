// One end of a connection that sends whatever a test tells it to.
#pragma once

#include <functional>
#include <vector>

#include "net/auth/proofs.hpp"
#include "net/base/limits.hpp"
#include "net/netsim/virtual_network.hpp"
#include "net/transport/transport.hpp"
#include "net/wire/packing.hpp"

namespace tickwire::testing {

using Packet = std::vector<std::byte>;

template <typename Root>
Packet pack(const std::function<void(typename Root::Builder)>& fill) {
  Packer packer;
  fill(packer.init<Root>());
  return *share(packer.finish());
}

/// Starts a hello that answers the challenge, with a token of zeros.
inline wire::Hello::Builder init_hello(wire::ToServer::Builder message,
                                       wire::Challenge::Reader challenge) {
  auto hello = message.initHello();
  hello.setVersion(challenge.hasNonce() ? wire::PROTOCOL_VERSION
                                        : wire::ENCRYPTED_PROTOCOL_VERSION);
  hello.setGame("dots");
  hello.setNonce(challenge.getNonce());
  hello.initToken(token_bytes);
  return hello;
}

class RawPeer {
 public:
  /// Listens on the default port, for protocols up to `protocol`.
  explicit RawPeer(Machine& own_machine, Protocol protocol = Protocol::plain)
      : machine{own_machine},
        responder{protocol == Protocol::encrypted
                      ? std::make_unique<secure::Responder>(std::nullopt, machine)
                      : nullptr},
        socket{machine.open({.bind = {.port = default_port}})},
        transport{make_transport(*socket, machine,
                                 {.peers = 4, .listens = true, .responder = responder.get()})} {}

  RawPeer(Machine& own_machine, const Address& server, Protocol protocol = Protocol::plain)
      : machine{own_machine},
        socket{machine.open({})},
        transport{make_transport(*socket, machine, {})},
        peer{*transport->connect(server, protocol)} {}

  void send(Channel channel, const Packet& packet) { transport->send(peer, channel, packet); }

  [[nodiscard]] ChannelBinding binding() const {
    const std::optional<secure::HandshakeInfo> handshake = transport->handshake(peer);
    return handshake ? ChannelBinding{handshake->hash} : std::nullopt;
  }

  template <typename Use>
  void with_challenge(const Use& use) const {
    unpack<wire::ToClient>(reliable.at(0), [&](auto first) { use(first.getChallenge()); });
  }

  /// Answers the challenge with a hello that `change` has modified, and returns the packet.
  Packet send_hello(const std::function<void(wire::Hello::Builder)>& change) {
    Packet packet;
    with_challenge([&](wire::Challenge::Reader challenge) {
      packet = pack<wire::ToServer>([&](auto message) { change(init_hello(message, challenge)); });
    });
    send(Channel::reliable, packet);
    return packet;
  }

  void update() {
    transport->receive([this](const TransportEvent& event) {
      peer = event.peer;
      if (event.kind == TransportEvent::Kind::connected) connected = true;
      if (event.kind == TransportEvent::Kind::connected && has_session)
        transport->mark_established(peer);
      if (event.kind == TransportEvent::Kind::misbehaved) fault = event.fault;
      if (event.kind == TransportEvent::Kind::closed) closed = true;
      if (event.kind != TransportEvent::Kind::received) return;
      auto& packets = event.channel == Channel::reliable ? reliable : unreliable;
      packets.emplace_back(event.bytes.begin(), event.bytes.end());
    });
    transport->flush();
  }

  Machine& machine;
  std::unique_ptr<secure::Responder> responder;
  std::unique_ptr<Socket> socket;
  std::unique_ptr<Transport> transport;
  PeerId peer = 0;
  /// Whether to tell the transport that each new connection has a session.
  bool has_session = true;

  bool connected = false;
  bool closed = false;
  std::string fault;
  std::vector<Packet> reliable;
  std::vector<Packet> unreliable;
};

}  // namespace tickwire::testing
