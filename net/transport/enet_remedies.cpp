#include "transport/enet_remedies.hpp"

#include <enet/time.h>

#include <algorithm>

namespace tickwire {
namespace {

constexpr enet_uint32 hour_ms = 3'600'000;
constexpr enet_uint32 ping_interval_ms = 1000;
constexpr enet_uint32 handshake_retry_ms = 250;
constexpr enet_uint32 least_cap_ms = 200;
// An acknowledgement waits for the peer's next tick, which a steady round trip hides.
constexpr enet_uint32 acknowledgement_slack_ms = 20;
// An address that has not answered may be forged, so it draws only so many replies.
constexpr enet_uint16 max_unproven_replies = 8;

enet_uint32 timeout_for(const ENetPeer& peer, const ENetOutgoingCommand& command) {
  if (peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT &&
      command.sendAttempts >= max_unproven_replies) {
    return hour_ms;
  }
  const bool round_trip_known = peer.lastReceiveTime != 0;
  if (!round_trip_known) return handshake_retry_ms;

  const enet_uint32 cap =
      std::max(peer.roundTripTime + 4 * peer.roundTripTimeVariance, least_cap_ms);
  return std::max(std::min(command.roundTripTimeout, cap),
                  peer.roundTripTime + acknowledgement_slack_ms);
}

}  // namespace

void disarm_timeouts(ENetPeer& peer) {
  enet_peer_timeout(&peer, 4096, hour_ms, hour_ms);
  enet_peer_ping_interval(&peer, ping_interval_ms);
}

void cap_backoff(ENetPeer& peer, enet_uint32 least_timeout_ms) {
  ENetList* const sent = &peer.sentReliableCommands;
  for (auto* node = enet_list_begin(sent); node != enet_list_end(sent); node = node->next) {
    auto& command = *reinterpret_cast<ENetOutgoingCommand*>(node);
    command.roundTripTimeout = std::max(timeout_for(peer, command), least_timeout_ms);

    const enet_uint32 deadline = command.sentTime + command.roundTripTimeout;
    if (node == enet_list_begin(sent) || ENET_TIME_LESS(deadline, peer.nextTimeout)) {
      peer.nextTimeout = deadline;
    }
  }
}

void pin_throttle(ENetPeer& peer) {
  peer.packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
  peer.packetThrottleLimit = ENET_PEER_PACKET_THROTTLE_SCALE;
}

}  // namespace tickwire
