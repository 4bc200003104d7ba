#include "net/transport/enet_workarounds.hpp"

#include <enet/time.h>

#include <algorithm>
#include <span>

namespace tickwire {
namespace {

constexpr enet_uint32 hour_ms = 3'600'000;
constexpr enet_uint32 ping_interval_ms = 1000;
constexpr enet_uint32 handshake_retry_ms = 250;
constexpr enet_uint32 min_backoff_cap_ms = 200;
// ENet counts a stall of either end as round-trip time, and recovers only with later
// acknowledgements.
constexpr enet_uint32 max_resend_timeout_ms = 2000;
// An acknowledgement waits for the peer's next tick, which a steady round trip's variance misses.
constexpr enet_uint32 acknowledgement_slack_ms = 20;
constexpr enet_uint16 max_unvalidated_sends = 8;
constexpr enet_uint8 unreliable_channel = 1;

enet_uint32 resend_timeout_for(const ENetPeer& peer, const ENetOutgoingCommand& command) {
  const bool round_trip_known = peer.lastReceiveTime != 0;
  if (!round_trip_known) return handshake_retry_ms;

  const enet_uint32 cap =
      std::max(peer.roundTripTime + 4 * peer.roundTripTimeVariance, min_backoff_cap_ms);
  const enet_uint32 timeout = std::max(std::min(command.roundTripTimeout, cap),
                                       peer.roundTripTime + acknowledgement_slack_ms);
  return std::min(timeout, max_resend_timeout_ms);
}

}  // namespace

void disable_timeouts(ENetPeer& peer) {
  enet_peer_timeout(&peer, 4096, hour_ms, hour_ms);
  enet_peer_ping_interval(&peer, ping_interval_ms);
}

void cap_backoff(ENetPeer& peer, enet_uint32 min_timeout_ms, bool address_validated) {
  ENetList* const sent = &peer.sentReliableCommands;
  for (auto* node = enet_list_begin(sent); node != enet_list_end(sent); node = node->next) {
    auto& command = *reinterpret_cast<ENetOutgoingCommand*>(node);
    // ENet 1.3.18 shifts a 32-bit number by this count, so cap it. It cannot be reset, because 0
    // means never sent.
    command.sendAttempts = std::min(command.sendAttempts, max_unvalidated_sends);

    if (!address_validated && command.sendAttempts >= max_unvalidated_sends) {
      command.roundTripTimeout = hour_ms;
    } else if (command.command.header.channelID == unreliable_channel) {
      // ENet sends every 65,536th unreliable packet reliably, and all later ones wait until it
      // arrives.
      command.roundTripTimeout = 1;
    } else {
      command.roundTripTimeout = std::max(resend_timeout_for(peer, command), min_timeout_ms);
    }

    const enet_uint32 deadline = command.sentTime + command.roundTripTimeout;
    if (node == enet_list_begin(sent) || ENET_TIME_LESS(deadline, peer.nextTimeout)) {
      peer.nextTimeout = deadline;
    }
  }
}

std::size_t recount_waiting(ENetPeer& peer) {
  std::size_t packets = 0;
  peer.totalWaitingData = 0;
  const auto count = [&](ENetList& queue) {
    for (auto* node = enet_list_begin(&queue); node != enet_list_end(&queue); node = node->next) {
      ++packets;
      peer.totalWaitingData += reinterpret_cast<ENetIncomingCommand*>(node)->packet->dataLength;
    }
  };

  count(peer.dispatchedCommands);
  for (ENetChannel& channel : std::span{peer.channels, peer.channelCount}) {
    count(channel.incomingReliableCommands);
    count(channel.incomingUnreliableCommands);
  }
  return packets;
}

void pin_throttle(ENetPeer& peer) {
  peer.packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
  peer.packetThrottleLimit = ENET_PEER_PACKET_THROTTLE_SCALE;
}

}  // namespace tickwire
