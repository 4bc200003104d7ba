// The part of EnetTransport that runs protocol 2's handshake, and encrypts ENet's datagrams.
// Whatever is not authentic is dropped with no reply and no effect.
#include <algorithm>
#include <array>
#include <cassert>

#include "net/secure/datagram_cipher.hpp"
#include "net/transport/enet_transport.hpp"

namespace tickwire {
namespace {

using secure::Type;

// The low 12 bits of a connection id are the server's slot. The rest are random, so that most late
// datagrams of an earlier connection are dropped without decrypting them.
constexpr secure::ConnectionId slot_mask = 0xfff;
constexpr secure::ConnectionId random_mask = 0xfff000;
static_assert(max_peers <= slot_mask);
static_assert(enet_mtu(Protocol::encrypted) <= secure::max_text_bytes);

constexpr std::size_t path_datagram_bytes =
    secure::overhead_bytes + sizeof(secure::PathValidator::Token);

}  // namespace

std::optional<secure::HandshakeInfo> EnetTransport::handshake(PeerId id) const {
  const Encryption* const encryption = slots_[id].encryption.get();
  if (encryption == nullptr || !encryption->established) return std::nullopt;
  return encryption->established->info;
}

std::optional<PeerId> EnetTransport::slot_named_by(Bytes datagram) const {
  const std::optional<Type> type = secure::type_of(datagram);
  const std::optional<secure::ConnectionId> connection_id = secure::connection_id_of(datagram);
  if (!type || *type <= Type::response || !connection_id) return std::nullopt;

  const PeerId id = *connection_id & slot_mask;
  return id < slots_used_ ? std::optional{id} : std::nullopt;
}

void EnetTransport::handle_protocol_2(Type type, const Datagram& datagram, const Handler& handler) {
  if (type == Type::initiation) {
    if (responder_ != nullptr) handle_initiation(datagram, handler);
  } else if (type == Type::cookie || type == Type::response) {
    if (!listens_) handle_handshake_reply(type, datagram, handler);
  } else if (!listens_) {
    // A client has few connections, and only the right one can decrypt the datagram.
    for (PeerId id = 0; id < slots_used_; ++id) {
      if (address(id) == datagram.route.remote) handle_encrypted(id, type, datagram, handler);
    }
  } else if (const std::optional<PeerId> id = slot_named_by(datagram.bytes)) {
    handle_encrypted(*id, type, datagram, handler);
  }
}

void EnetTransport::handle_initiation(const Datagram& datagram, const Handler& handler) {
  const std::optional<noise::DhKey> ephemeral = secure::Responder::ephemeral_key_of(datagram.bytes);
  if (!ephemeral) return;
  const Address& from = datagram.route.remote;

  if (responder_->has_valid_cookie(datagram) &&
      connect_limits_.allow(from.ip, Protocol::encrypted, datagram.arrived)) {
    for (const PeerSlot& slot : std::span{slots_}.first(slots_used_)) {
      if (slot.route.remote != from || !slot.encryption) continue;
      if (slot.encryption->client_ephemeral != *ephemeral) continue;
      if (!slot.encryption->response.empty()) transmit(datagram.route, slot.encryption->response);
      return;
    }
    if (connect_limits_.allow_handshake(from.ip, now_)) {
      return accept_handshake(datagram, *ephemeral, handler);
    }
  }
  // A client that has to wait gets a cookie too, so that it knows that the server is there.
  if (connect_limits_.allow_cookie(from.ip, now_)) {
    transmit(datagram.route, responder_->cookie_reply(datagram));
  }
}

void EnetTransport::accept_handshake(const Datagram& initiation, const noise::DhKey& ephemeral,
                                     const Handler& handler) {
  const std::optional<PeerId> id =
      find_slot_for(initiation.route.remote.ip, Protocol::encrypted, handler);
  if (!id) return;

  std::array<std::byte, 3> random{};
  platform_.fill_secret(random);
  std::optional<secure::Responder::Accepted> accepted = responder_->accept(
      initiation.bytes, (secure::read_little_endian(random) & random_mask) | *id);
  if (!accepted) return;

  start_pending(*id, initiation, Protocol::encrypted);
  slots_[*id].address_validated = true;
  Encryption& encryption = *slots_[*id].encryption;
  encryption.established = std::move(accepted->connection);
  encryption.client_ephemeral = ephemeral;
  encryption.response = std::move(accepted->response);
  transmit(initiation.route, encryption.response);
}

void EnetTransport::handle_handshake_reply(Type type, const Datagram& datagram,
                                           const Handler& handler) {
  for (PeerId id = 0; id < slots_used_; ++id) {
    Encryption* const encryption = slots_[id].encryption.get();
    if (encryption == nullptr || !encryption->initiator) continue;
    if (slots_[id].route.remote != datagram.route.remote) continue;

    if (type == Type::cookie) {
      if (!encryption->initiator->read_cookie(datagram.bytes)) continue;
    } else {
      encryption->established = encryption->initiator->read_response(datagram.bytes);
      if (!encryption->established) continue;
      encryption->initiator.reset();
    }
    return handler({.kind = TransportEvent::Kind::answered, .peer = id});
  }
}

void EnetTransport::handle_encrypted(PeerId id, Type type, const Datagram& datagram,
                                     const Handler& handler) {
  PeerSlot& slot = slots_[id];
  if (!slot.encryption || !slot.encryption->established) return;
  std::array<std::byte, enet_mtu(Protocol::encrypted)> buffer;
  const auto opened = slot.encryption->established->channel.open(datagram.bytes, buffer);
  if (!opened) return;
  slot.traffic.count_received(datagram.bytes);
  if (opened->after_gap) slot.traffic.last_loss = datagram.arrived;

  const Address& from = datagram.route.remote;
  secure::PathValidator& path = slot.encryption->path;
  if (type == Type::path_challenge) {
    if (!listens_ && datagram.bytes.size() == path_datagram_bytes) {
      send_path_token(id, Type::path_response, slot.route, opened->plaintext);
    }
  } else if (type == Type::path_response) {
    if (!path.accept(from, opened->plaintext)) return;
    slot.route = datagram.route;
    handler({.kind = TransportEvent::Kind::moved, .peer = id});
  } else if (type == Type::blob) {
    if (slot.pending || slot.closing || (listens_ && !slot.packets.allow(datagram.arrived))) return;
    handler({.kind = TransportEvent::Kind::blob_packet,
             .peer = id,
             .arrived = datagram.arrived,
             .bytes = opened->plaintext});
  } else {
    // An address that is not validated gets no more bytes than it sent.
    if (opened->newest && from != slot.route.remote &&
        datagram.bytes.size() >= path_datagram_bytes) {
      if (const auto token = path.challenge(from, now_, platform_)) {
        send_path_token(id, Type::path_challenge, datagram.route, *token);
      }
    }
    handle_decrypted(id, {datagram.route, opened->plaintext, datagram.arrived}, handler);
  }
}

void EnetTransport::handle_decrypted(PeerId id, const Datagram& datagram, const Handler& handler) {
  const DatagramInfo info = validate_datagram(datagram.bytes, Protocol::encrypted);
  if (enet_in_use(id)) {
    if (info.slot == peer(id).incomingPeerID) handle_enet_datagram(id, datagram, info, handler);
  } else if (listens_ && info.connect_id && info.fault == nullptr) {
    slots_[id].encryption->response = {};
    slots_[id].deadline = now_ + half_open_timeout;
    feed_enet(id, datagram.bytes, datagram.arrived, handler);
  }
}

void EnetTransport::send_blob_packet(PeerId id, Bytes bytes) {
  std::array<std::byte, max_datagram_bytes> datagram;
  assert(bytes.size() + secure::overhead_bytes <= datagram.size());
  std::ranges::copy(bytes, &datagram[secure::header_bytes]);
  send_encrypted(id, Type::blob, slots_[id].route,
                 {datagram.data(), bytes.size() + secure::overhead_bytes});
}

void EnetTransport::send_path_token(PeerId id, Type type, const Route& route, Bytes token) {
  std::array<std::byte, path_datagram_bytes> datagram{};
  std::ranges::copy(token, &datagram[secure::header_bytes]);
  send_encrypted(id, type, route, datagram);
}

void EnetTransport::send_encrypted(PeerId id, Type type, const Route& route,
                                   std::span<std::byte> datagram) {
  if (!seal(id, type, datagram)) return;
  slots_[id].traffic.count_sent(datagram);
  transmit(route, datagram);
}

bool EnetTransport::seal(PeerId id, Type type, std::span<std::byte> datagram) {
  Encryption* const encryption = slots_[id].encryption.get();
  return encryption != nullptr && encryption->established &&
         encryption->established->channel.seal(type, datagram);
}

}  // namespace tickwire
