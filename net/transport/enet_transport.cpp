// The part of EnetTransport that drives ENet.
#include "net/transport/enet_transport.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <new>
#include <utility>

#include "net/transport/enet_workarounds.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;
using Kind = TransportEvent::Kind;

constexpr Duration graceful_close_timeout = 1s;
// A flood must not delay the server's tick.
constexpr int max_datagrams_per_receive = 16'384;
// Few enough to stay in the cache from being read until being handled.
constexpr std::size_t max_queued_for_decryption = 1024;

ENetAddress enet_address_of(PeerId id) {
  return {static_cast<enet_uint32>(id + 1), 1};
}

}  // namespace

EnetTransport::EnetTransport(Socket& socket, Platform& platform, const TransportOptions& options)
    : socket_{socket},
      platform_{platform},
      listens_{options.listens},
      responder_{options.responder},
      on_non_enet_datagram_{options.on_non_enet_datagram},
      workers_{options.workers},
      connect_limits_{options.peers},
      slot_limit_{options.peers},
      slots_(options.peers),
      host_{create_enet_host(*this, options.peers, channel_count), enet_host_destroy} {
  platform.fill_secret(std::as_writable_bytes(std::span{&host_->randomSeed, 1}));
  host_->maximumPacketSize = max_reliable_bytes;
  host_->maximumWaitingData = (listens_ ? client_reorder_limit : server_reorder_limit).bytes;
  host_->mtu = max_datagram_bytes;
  for (PeerId id = 0; id < slots_.size(); ++id) peer(id).mtu = max_datagram_bytes;
}

template <typename Call>
void EnetTransport::with_visible_peers(PeerId first, std::size_t count, Call call_enet) {
  const EnetScope scope{*this};
  show_peers(first, count);
  call_enet();
  show_peers(0, slots_.size());
}

// ENet visits every peer to send, and to find a free one. Hiding the others picks the peer.
void EnetTransport::show_peers(PeerId first, std::size_t count) {
  host_->peers = peers_ + first;
  host_->peerCount = count;
}

std::optional<PeerId> EnetTransport::connect(const Address& address, Protocol protocol) {
  const std::optional<PeerId> id = free_slot();
  if (!id) return std::nullopt;

  // A reply to an abandoned attempt must not reach the next attempt in the same slot, so each
  // attempt has its own peer id on the wire. That id modulo the number of slots is the slot.
  const std::size_t generation = traffic_.connect_attempts++ % (max_peers / slots_.size());
  peer(*id).incomingPeerID = *id + generation * slots_.size();
  // Our established connection still sends, perhaps to the same server slot that this attempt is
  // given. ENet picks a session id other than the one that we name here, and so drops the old
  // connection's datagrams.
  peer(*id).outgoingSessionID = established_session_id_;

  // ENet 1.3.17 asks for the peer's MTU, and 1.3.18 for the host's.
  host_->mtu = peer(*id).mtu = enet_mtu(protocol);
  const ENetAddress enet_address = enet_address_of(*id);
  with_visible_peers(*id, 1,
                     [&] { enet_host_connect(host_.get(), &enet_address, channel_count, 0); });
  host_->mtu = max_datagram_bytes;
  if (!enet_in_use(*id)) throw std::bad_alloc{};

  init_slot(*id, {.remote = address}, protocol);
  disable_timeouts(peer(*id));
  slots_[*id].address_validated = true;
  if (protocol == Protocol::encrypted) {
    slots_[*id].encryption->initiator = std::make_unique<secure::Initiator>(platform_);
  }
  return id;
}

void EnetTransport::mark_established(PeerId id) {
  slots_[id].pending = false;
  connect_limits_.clear_pending(id);
  established_session_id_ = peer(id).outgoingSessionID;
}

void EnetTransport::limit_peers(std::size_t count) {
  assert(count <= slots_.size());
  if (std::exchange(slot_limit_, count) != count) connect_limits_.set_slot_count(count);
}

void EnetTransport::receive(const Handler& handler) {
  now_ = platform_.now();
  dispatch(handler, now_);

  const std::uint64_t sent_before = traffic_.datagrams_sent;
  // An exception from the handler may have left some.
  handle_queued_datagrams(handler);
  for (int count = 0; count < max_datagrams_per_receive; ++count) {
    const std::optional<Datagram> datagram = socket_.receive();
    if (!datagram) break;
    if (!use_workers()) {
      handle_datagram(*datagram, handler);
      continue;
    }
    to_decrypt_.add(*datagram, decryptor_for(datagram->bytes));
    if (to_decrypt_.size() == max_queued_for_decryption) handle_queued_datagrams(handler);
  }
  handle_queued_datagrams(handler);
  // Replies that are not ENet's do not wait for the next tick.
  if (traffic_.datagrams_sent != sent_before) flush_socket();
}

void EnetTransport::send(PeerId id, Channel channel, Bytes bytes) {
  const bool reliable = channel == Channel::reliable;
  assert(bytes.size() <= (reliable ? max_reliable_bytes : max_unreliable_bytes(protocol(id))));

  ENetPacket* const packet =
      enet_packet_create(bytes.data(), bytes.size(), reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
  if (packet == nullptr) throw std::bad_alloc{};
  if (reliable) {
    slots_[id].unacknowledged_bytes += bytes.size();
    packet->userData = &slots_[id];
    packet->freeCallback = [](ENetPacket* done) {
      static_cast<PeerSlot*>(done->userData)->unacknowledged_bytes -= done->dataLength;
    };
  }
  if (enet_peer_send(&peer(id), static_cast<enet_uint8>(channel), packet) != 0) {
    enet_packet_destroy(packet);
  }
}

void EnetTransport::flush_except(std::optional<PeerId> skipped) {
  now_ = platform_.now();
  while (slots_used_ > 0 && !in_use(slots_used_ - 1)) --slots_used_;
  for (PeerId id = 0; id < slots_used_; ++id) {
    const PeerSlot& slot = slots_[id];
    if (slot.flushed_separately || !in_use(id) || id == skipped) continue;

    if (!slot.deadline || now_ < *slot.deadline) {
      send_queued(id, {});
    } else if (slot.closing) {
      close_now(id, slot.close_code);
    } else {
      forget(id);
    }
  }
  flush_socket();
}

void EnetTransport::flush_peer(PeerId id, Duration min_resend_timeout) {
  slots_[id].flushed_separately = true;
  send_queued(id, min_resend_timeout);
}

void EnetTransport::close(PeerId id, std::uint32_t code) {
  const EnetScope scope{*this};
  slots_[id].closing = true;
  slots_[id].flushed_separately = false;
  slots_[id].close_code = code;
  slots_[id].deadline = platform_.now() + graceful_close_timeout;
  enet_peer_disconnect_later(&peer(id), code);
}

void EnetTransport::close_now(PeerId id, std::uint32_t code) {
  with_visible_peers(id, 1, [&] { enet_peer_disconnect_now(&peer(id), code); });
  slots_[id].encryption.reset();
  flush_socket();
}

void EnetTransport::forget(PeerId id) {
  enet_peer_reset(&peer(id));
  slots_[id].encryption.reset();
}

bool EnetTransport::closing() const {
  for (PeerId id = 0; id < slots_used_; ++id) {
    if (in_use(id) && slots_[id].closing) return true;
  }
  return false;
}

std::optional<PeerId> EnetTransport::free_slot() const {
  for (PeerId id = 0; id < slot_limit_; ++id) {
    if (!in_use(id)) return id;
  }
  return std::nullopt;
}

void EnetTransport::init_slot(PeerId id, const Route& route, Protocol protocol) {
  slots_[id] = {.route = route, .protocol = protocol};
  if (protocol == Protocol::encrypted) slots_[id].encryption = std::make_unique<Encryption>();
  slots_used_ = std::max(slots_used_, id + 1);
}

void EnetTransport::feed_enet(PeerId id, Bytes bytes, bool connecting) {
  incoming_ = {id, bytes, connecting};
  service(0, 0, &first_event_);
  if (!enet_in_use(id)) {
    slots_[id].encryption.reset();
  } else if (connecting) {
    disable_timeouts(peer(id));
  }
}

void EnetTransport::send_queued(PeerId id, Duration min_resend_timeout) {
  const PeerSlot& slot = slots_[id];
  if (slot.encryption && slot.encryption->initiator) {
    const Bytes initiation = slot.encryption->initiator->due(now_);
    if (!initiation.empty()) transmit(slot.route, initiation);
    return;
  }

  cap_backoff(peer(id), static_cast<enet_uint32>(min_resend_timeout / 1ms), slot.address_validated);
  pin_throttle(peer(id));
  service(id, 1, nullptr);
}

// enet_host_service sends, receives and sends again. With no peer visible, it only receives.
void EnetTransport::service(PeerId first_to_send_to, std::size_t count, ENetEvent* event) {
  // Otherwise each join or leave sends a reliable packet to everyone.
  host_->bandwidthThrottleEpoch = clock_ms();
  with_visible_peers(first_to_send_to, count, [&] { enet_host_service(host_.get(), event, 0); });
}

void EnetTransport::dispatch(const Handler& handler, Time arrived) {
  ENetEvent event = std::exchange(first_event_, {});
  if (event.type != ENET_EVENT_TYPE_NONE) emit_event(event, handler, arrived);
  while (enet_host_check_events(host_.get(), &event) > 0) emit_event(event, handler, arrived);
}

void EnetTransport::emit_event(const ENetEvent& event, const Handler& handler, Time arrived) {
  const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet{event.packet,
                                                                           enet_packet_destroy};
  const PeerId id = event.peer - peers_;
  if (event.type == ENET_EVENT_TYPE_DISCONNECT) slots_[id].encryption.reset();
  if (slots_[id].closing) return;

  if (event.type == ENET_EVENT_TYPE_RECEIVE) {
    slots_[id].address_validated = true;
    handler({.kind = Kind::received,
             .peer = id,
             .arrived = arrived,
             .channel = static_cast<Channel>(event.channelID),
             .bytes = std::as_bytes(std::span{packet->data, packet->dataLength})});
  } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
    handler({.kind = Kind::closed, .peer = id, .code = event.data});
  } else {
    slots_[id].deadline.reset();
    connect_limits_.record_connected(id);
    handler({.kind = Kind::connected, .peer = id, .arrived = arrived});
    if (event.peer->state == ENET_PEER_STATE_CONNECTED &&
        (event.peer->mtu < enet_mtu(protocol(id)) || event.peer->channelCount < channel_count)) {
      handler({.kind = Kind::misbehaved,
               .peer = id,
               .fault = "a connection with under two channels or too small an MTU"});
    }
  }
}

void EnetTransport::transmit(const Route& route, Bytes datagram,
                             std::optional<secure::Encryptor> encryptor) {
  traffic_.count_sent(datagram);
  // No datagram may overtake another, or the simulation would depend on the number of threads.
  if (encryptor || to_encrypt_.size() > 0) {
    to_encrypt_.add({.route = route, .bytes = datagram}, std::move(encryptor));
  } else {
    socket_.send(route, datagram);
  }
}

void EnetTransport::flush_socket() {
  if (to_encrypt_.size() > 0) {
    to_encrypt_.drain(*workers_, [this](const Datagram& datagram, const auto& /*encryptor*/) {
      socket_.send(datagram.route, datagram.bytes);
    });
  }
  socket_.flush();
}

std::uint32_t EnetTransport::clock_ms() const {
  return static_cast<std::uint32_t>(now_.time_since_epoch() / 1ms);
}

std::size_t EnetTransport::read(ENetAddress& from, std::span<std::byte> into) {
  const Incoming incoming = std::exchange(incoming_, {});
  if (incoming.bytes.empty()) {
    show_peers(0, 0);
    return 0;
  }

  assert(incoming.bytes.size() <= into.size());
  std::ranges::copy(incoming.bytes, into.begin());
  if (incoming.connecting) {
    show_peers(incoming.slot, 1);
    limit_requested_mtu(into, protocol(incoming.slot));
  } else {
    show_peers(0, slots_.size());
    if (!listens_) rewrite_slot(into, incoming.slot);
  }
  from = enet_address_of(incoming.slot);
  return incoming.bytes.size();
}

void EnetTransport::write(const ENetAddress& to, std::span<const ENetBuffer> parts) {
  const PeerId id = to.host - 1;
  PeerSlot& slot = slots_[id];
  const bool encrypted = slot.protocol == Protocol::encrypted;

  std::array<std::byte, max_datagram_bytes> datagram;
  std::byte* const start = datagram.data() + (encrypted ? secure::header_bytes : 0);
  std::size_t size = 0;
  for (const ENetBuffer& part : parts) {
    assert(size + part.dataLength <= enet_mtu(slot.protocol));
    std::copy_n(static_cast<const std::byte*>(part.data), part.dataLength, start + size);
    size += part.dataLength;
  }

  if (encrypted) {
    send_encrypted(id, secure::Type::data, slot.route,
                   {datagram.data(), size + secure::overhead_bytes});
  } else {
    slot.traffic.count_sent({start, size});
    transmit(slot.route, {start, size});
  }
}

std::unique_ptr<Transport> make_transport(Socket& socket, Platform& platform,
                                          const TransportOptions& options) {
  return std::make_unique<EnetTransport>(socket, platform, options);
}

}  // namespace tickwire
