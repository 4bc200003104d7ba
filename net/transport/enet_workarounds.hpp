// Changes to an ENet peer's internal state that keep a connection usable on a bad link.
#pragma once

#include <enet/enet.h>

#include <cstddef>

namespace tickwire {

/// Call for each new peer. ENet's own timeouts drop most connections at 25% loss.
void disable_timeouts(ENetPeer& peer);

/// Call before each send. ENet doubles a lost packet's resend timeout without limit, which turns
/// loss into minutes of delay. The cap removes ENet's only congestion backoff, so callers must
/// bound what they queue. An address that is not validated may be forged, so it gets only a few
/// resends.
void cap_backoff(ENetPeer& peer, enet_uint32 min_timeout_ms, bool address_validated);

/// Call after handling each datagram's events. Returns how many packets are buffered behind a
/// missing one, since ENet limits only their bytes. Also corrects `totalWaitingData`, in which ENet
/// 1.3.17 still counts packets that it has dropped.
std::size_t recount_waiting(ENetPeer& peer);

/// Call before each send. ENet's throttle discards unreliable packets whenever the round trip
/// rises, and the remote end can reconfigure it.
void pin_throttle(ENetPeer& peer);

}  // namespace tickwire
