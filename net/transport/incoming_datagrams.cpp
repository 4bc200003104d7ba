// The part of EnetTransport that finds each datagram's connection, and gives new connections a
// slot.
#include <algorithm>

#include "net/platform/worker_pool.hpp"
#include "net/transport/enet_transport.hpp"
#include "net/transport/enet_workarounds.hpp"

namespace tickwire {

// The same steps run with any number of threads, so that the results cannot depend on it.
void EnetTransport::handle_batch(const Handler& handler) {
  const std::span jobs = batch_.make_jobs();
  const auto prefetch_job = [&](std::size_t index, std::size_t depth) {
    prefetch_peer(jobs[index].peer, depth);
    prefetch_in_parallel_(jobs[index].peer, depth);
  };
  workers_->run(jobs.size(), {.work = [&](std::size_t index) { run_job(jobs[index]); },
                              .prefetch = prefetch_job,
                              .client = [&](std::size_t index) { return jobs[index].peer; }});
  finish_batch(handler);
}

// Runs on any thread, so it takes only the datagrams that can affect no other slot and need no
// reply: ENet's, on an established connection, from its validated address.
void EnetTransport::run_job(const InputBatch::Job& job) {
  PeerSlot& slot = slots_[job.peer];
  batch_.run(job, [&](const Datagram& datagram, std::vector<InputBatch::DeferredEvent>& deferred) {
    if (slot.pending || peer(job.peer).state != ENET_PEER_STATE_CONNECTED ||
        secure::type_of(datagram.bytes) != secure::Type::data ||
        datagram.route.remote != slot.route.remote) {
      return false;
    }

    const auto handle_or_defer = [&](const TransportEvent& event) {
      // No packet may overtake an event that was deferred.
      const bool offer = event.kind == TransportEvent::Kind::received && slot.deferred_events == 0;
      if (offer && on_packet_in_parallel_(event)) return;
      deferred.push_back({event, {event.bytes.begin(), event.bytes.end()}});
      ++slot.deferred_events;
    };
    handle_encrypted(job.peer, secure::Type::data, datagram, std::cref(handle_or_defer));
    return true;
  });
}

void EnetTransport::finish_batch(const Handler& handler) {
  batch_.finish(
      [&](const TransportEvent& event) {
        PeerSlot& slot = slots_[event.peer];
        --slot.deferred_events;
        if (!slot.ended_by_caller) handler(event);
      },
      [&](const Datagram& datagram) { handle_datagram(datagram, handler); });
}

void EnetTransport::handle_datagram(const Datagram& datagram, const Handler& handler) {
  if (const std::optional<secure::Type> type = secure::type_of(datagram.bytes)) {
    return handle_protocol_2(*type, datagram, handler);
  }

  const DatagramInfo info = validate_datagram(datagram.bytes, Protocol::plain);
  if (info.connect_id) {
    if (listens_ && info.fault == nullptr) {
      handle_connect_request(datagram, *info.connect_id, handler);
    }
    return;
  }
  if (!info.slot) {
    const Bytes reply = on_non_enet_datagram_ ? on_non_enet_datagram_(datagram) : Bytes{};
    if (!reply.empty()) transmit(datagram.route, reply);
    return;
  }

  const PeerId id = listens_ ? *info.slot : *info.slot % slots_.size();
  if (id >= slots_.size() || peer(id).incomingPeerID != *info.slot || !enet_in_use(id)) return;
  PeerSlot& slot = slots_[id];
  if (slot.protocol != Protocol::plain || slot.route.remote != datagram.route.remote) return;

  slot.traffic.count_received(datagram.bytes);
  handle_enet_datagram(id, datagram, info, handler);
}

void EnetTransport::handle_connect_request(const Datagram& request, std::uint32_t connect_id,
                                           const Handler& handler) {
  const Address& requester = request.route.remote;
  if (!connect_limits_.allow(requester.ip, Protocol::plain, request.arrived)) return;
  for (PeerId id = 0; id < slots_used_; ++id) {
    const bool repeated =
        enet_in_use(id) && peer(id).connectID == connect_id && slots_[id].route.remote == requester;
    if (repeated) return;
  }

  const std::optional<PeerId> id = find_slot_for(requester.ip, Protocol::plain, handler);
  if (!id) return;
  start_pending(*id, request, Protocol::plain);
  feed_enet(*id, request.bytes, request.arrived, handler);
}

// The evicted peer is not told: a real client retries, and a forged address should get no datagram.
std::optional<PeerId> EnetTransport::find_slot_for(const Ip& requester, Protocol protocol,
                                                   const Handler& handler) {
  if (const std::optional<PeerId> id = free_slot()) return id;
  const std::optional<PeerId> id = connect_limits_.slot_to_evict(requester, protocol);
  if (!id) return std::nullopt;

  const bool reported = !slots_[*id].deadline;
  forget(*id);
  if (reported) handler({.kind = TransportEvent::Kind::closed, .peer = *id});
  return id;
}

void EnetTransport::start_pending(PeerId id, const Datagram& request, Protocol protocol) {
  init_slot(id, request.route, protocol);
  slots_[id].pending = true;
  slots_[id].deadline = now_ + half_open_timeout;
  connect_limits_.record_request(id, request.route.remote.ip, protocol, request.arrived);
}

void EnetTransport::handle_enet_datagram(PeerId id, const Datagram& datagram,
                                         const DatagramInfo& info, const Handler& handler) {
  // Uses the arrival time, so that datagrams queued during our own stall do not count as a flood.
  if (listens_ && !slots_[id].packets.allow(datagram.arrived, std::max(info.packets, 1))) return;

  const char* fault = info.fault;
  if (fault == nullptr) {
    feed_enet(id, datagram.bytes, datagram.arrived, handler);
    if (reorder_limit_exceeded(id)) fault = "too much out-of-order data";
  }
  if (fault != nullptr && peer(id).state == ENET_PEER_STATE_CONNECTED &&
      info.session == peer(id).incomingSessionID) {
    handler({.kind = TransportEvent::Kind::misbehaved, .peer = id, .fault = fault});
  }
}

// At its limit ENet refuses even the missing packet, so the connection would be stuck for ever.
bool EnetTransport::reorder_limit_exceeded(PeerId id) const {
  const std::size_t packets = recount_waiting(peer(id));
  if (packets == 0) return false;

  ReorderLimit limit = listens_ ? client_reorder_limit : server_reorder_limit;
  if (slots_[id].pending) limit = pending_reorder_limit;
  return packets > limit.packets || peer(id).totalWaitingData >= limit.bytes;
}

}  // namespace tickwire
