// The part of EnetTransport that drives ENet.
#include "net/transport/enet_transport.hpp"

#include <algorithm>
#include <cassert>
#include <new>
#include <utility>

#include "net/base/prefetch.hpp"
#include "net/transport/enet_workarounds.hpp"
#include "tickwire/detail/per_thread.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;
using Kind = TransportEvent::Kind;

constexpr Duration graceful_close_timeout = 1s;
// A flood must not delay the server's tick.
constexpr int max_datagrams_per_receive = 16'384;

}  // namespace

EnetTransport::EnetTransport(Socket& socket, Platform& platform, const TransportOptions& options)
    : socket_{socket},
      platform_{platform},
      listens_{options.listens},
      responder_{options.responder},
      on_non_enet_datagram_{options.on_non_enet_datagram},
      workers_{options.workers},
      on_packet_in_parallel_{options.on_packet_in_parallel},
      prefetch_in_parallel_{options.prefetch_in_parallel},
      connect_limits_{options.peers},
      slot_limit_{options.peers},
      slots_(options.peers),
      peers_{options.peers, (listens_ ? client_reorder_limit : server_reorder_limit).bytes,
             platform} {}

template <typename CallEnet>
void EnetTransport::write_datagrams(PeerId id, PeerDatagrams& out, CallEnet call_enet) {
  PeerSlot& slot = slots_[id];
  out.bytes.clear();
  out.sizes.clear();
  call_enet();
  out.route = slot.route;
  out.event_waiting = peers_.has_event(id);

  std::span rest = out.bytes;
  for (std::size_t i = 0; i < out.sizes.size(); ++i) {
    const std::span datagram = rest.first(out.sizes[i]);
    rest = rest.subspan(datagram.size());
    if (slot.protocol == Protocol::encrypted && !seal(id, secure::Type::data, datagram)) {
      return out.sizes.resize(i);
    }
    slot.traffic.count_sent(datagram);
  }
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

  peers_.connect(*id, protocol);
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
  set_time();
  const std::uint64_t sent_before = traffic_.datagrams_sent;
  try {
    if (std::exchange(events_waiting_, false)) {
      for (PeerId id = 0; id < slots_used_; ++id) dispatch(id, now_, handler);
      finish_batch(handler);
    }
    read_socket(handler);
  } catch (...) {
    events_waiting_ = true;
    throw;
  }
  // Replies that are not ENet's do not wait for the next tick.
  if (traffic_.datagrams_sent != sent_before) socket_.flush();
}

void EnetTransport::read_socket(const Handler& handler) {
  for (int count = 0; count < max_datagrams_per_receive; ++count) {
    const std::optional<Datagram> datagram = socket_.receive();
    if (!datagram) break;
    traffic_.count_received(datagram->bytes);
    if (workers_ == nullptr) {
      handle_datagram(*datagram, handler);
      continue;
    }
    batch_.add(*datagram, slot_named_by(datagram->bytes));
    if (batch_.full()) handle_batch(handler);
  }
  if (workers_ != nullptr) handle_batch(handler);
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
  peers_.queue(id, channel, packet);
}

void EnetTransport::flush_except(std::optional<PeerId> skipped) {
  set_time();
  while (slots_used_ > 0 && !in_use(slots_used_ - 1)) --slots_used_;
  for (PeerId id = 0; id < slots_used_; ++id) {
    const PeerSlot& slot = slots_[id];
    if (slot.flushed_separately || !in_use(id) || id == skipped) continue;

    if (!slot.deadline || now_ < *slot.deadline) {
      send_queued(id);
    } else if (slot.closing) {
      close_now(id, slot.close_code);
    } else {
      forget(id);
    }
  }
  socket_.flush();
}

void EnetTransport::prepare_datagrams(PeerId id, Duration min_resend_timeout, PeerDatagrams& out) {
  slots_[id].flushed_separately = true;
  write_queued(id, min_resend_timeout, out);
}

void EnetTransport::send_datagrams(const PeerDatagrams& datagrams) {
  events_waiting_ = events_waiting_ || datagrams.event_waiting;
  Bytes rest = datagrams.bytes;
  for (const std::size_t size : datagrams.sizes) {
    transmit(datagrams.route, rest.first(size));
    rest = rest.subspan(size);
  }
}

void EnetTransport::prefetch_peer(PeerId id, std::size_t depth) const {
  if (depth == 0) {
    prefetch(&slots_[id]);
    prefetch(&peer(id));
  } else if (depth == 1) {
    prefetch(slots_[id].encryption.get());
    prefetch(peer(id).channels, peer(id).channelCount);
  }
}

void EnetTransport::close(PeerId id, std::uint32_t code) {
  slots_[id].closing = true;
  slots_[id].ended_by_caller = true;
  slots_[id].flushed_separately = false;
  slots_[id].close_code = code;
  slots_[id].deadline = platform_.now() + graceful_close_timeout;

  PeerDatagrams out;
  write_datagrams(id, out, [&] { peers_.disconnect_later(id, code, protocol(id), out); });
  send_datagrams(out);
}

// A static Client calls this at exit, when the objects from `new_for_thread` are already gone.
void EnetTransport::close_now(PeerId id, std::uint32_t code) {
  PeerDatagrams out;
  write_datagrams(id, out, [&] { peers_.disconnect_now(id, code, protocol(id), out); });
  send_datagrams(out);
  forget(id);
  socket_.flush();
}

void EnetTransport::forget(PeerId id) {
  peers_.reset(id);
  slots_[id].ended_by_caller = true;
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

void EnetTransport::set_time() {
  now_ = platform_.now();
  peers_.set_time(now_);
}

// ENet gets one datagram at a time, so that each event has the right time of arrival.
void EnetTransport::feed_enet(PeerId id, Bytes bytes, Time arrived, const Handler& handler) {
  const bool connecting = !enet_in_use(id);
  const EnetEvent first = peers_.receive(id, bytes, protocol(id));
  if (!enet_in_use(id)) {
    slots_[id].encryption.reset();
  } else if (connecting) {
    disable_timeouts(peer(id));
  }

  if (first.type != ENET_EVENT_TYPE_NONE) emit_event(id, first, arrived, handler);
  dispatch(id, arrived, handler);
}

void EnetTransport::dispatch(PeerId id, Time arrived, const Handler& handler) {
  while (peers_.has_event(id)) {
    const EnetEvent event = peers_.next_event(id);
    if (event.type != ENET_EVENT_TYPE_NONE) emit_event(id, event, arrived, handler);
  }
}

void EnetTransport::emit_event(PeerId id, const EnetEvent& event, Time arrived,
                               const Handler& handler) {
  if (event.type == ENET_EVENT_TYPE_DISCONNECT) slots_[id].encryption.reset();
  if (slots_[id].ended_by_caller) return;

  if (event.type == ENET_EVENT_TYPE_RECEIVE) {
    slots_[id].address_validated = true;
    handler({.kind = Kind::received,
             .peer = id,
             .arrived = arrived,
             .channel = event.channel,
             .bytes = std::as_bytes(std::span{event.packet->data, event.packet->dataLength})});
  } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
    handler({.kind = Kind::closed, .peer = id, .code = event.code});
  } else {
    slots_[id].deadline.reset();
    connect_limits_.record_connected(id);
    handler({.kind = Kind::connected, .peer = id, .arrived = arrived});
    if (peer(id).state == ENET_PEER_STATE_CONNECTED &&
        (peer(id).mtu < enet_mtu(protocol(id)) || peer(id).channelCount < enet_channel_count)) {
      handler({.kind = Kind::misbehaved,
               .peer = id,
               .fault = "a connection with under two channels or too small an MTU"});
    }
  }
}

void EnetTransport::send_queued(PeerId id) {
  const PeerSlot& slot = slots_[id];
  if (slot.encryption && slot.encryption->initiator) {
    const Bytes initiation = slot.encryption->initiator->due(now_);
    if (!initiation.empty()) transmit(slot.route, initiation);
    return;
  }

  thread_local auto& out = detail::new_for_thread<PeerDatagrams>();
  write_queued(id, {}, out);
  send_datagrams(out);
}

void EnetTransport::write_queued(PeerId id, Duration min_resend_timeout, PeerDatagrams& out) {
  cap_backoff(peer(id), static_cast<enet_uint32>(min_resend_timeout / 1ms),
              slots_[id].address_validated);
  pin_throttle(peer(id));
  write_datagrams(id, out, [&] { peers_.send_queued(id, protocol(id), out); });
}

void EnetTransport::transmit(const Route& route, Bytes datagram) {
  traffic_.count_sent(datagram);
  socket_.send(route, datagram);
}

std::unique_ptr<Transport> make_transport(Socket& socket, Platform& platform,
                                          const TransportOptions& options) {
  return std::make_unique<EnetTransport>(socket, platform, options);
}

}  // namespace tickwire
