// What has to be done to an ENet peer's insides for it to survive a bad link.
#pragma once

#include <enet/enet.h>

namespace tickwire {

/// For a new peer. ENet's own timeouts drop most connections at 25% loss.
void disarm_timeouts(ENetPeer& peer);

/// Before each send. ENet doubles a lost packet's timeout for ever, which turns loss into minutes
/// of delay. Capping it removes ENet's only congestion backoff, so callers bound what they queue.
void cap_backoff(ENetPeer& peer, enet_uint32 least_timeout_ms);

/// Before each send. The throttle discards unreliable packets whenever the round trip rises, and
/// the remote end can reconfigure it.
void pin_throttle(ENetPeer& peer);

}  // namespace tickwire
