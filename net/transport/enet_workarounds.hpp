// What has to be done to an ENet peer's insides for it to survive a bad link.
#pragma once

#include <enet/enet.h>

#include <cstddef>

namespace tickwire {

/// For a new peer. ENet's own timeouts drop most connections at 25% loss.
void disable_timeouts(ENetPeer& peer);

/// Before each send. ENet doubles a lost packet's timeout for ever, which turns loss into minutes
/// of delay. Capping it removes ENet's only congestion backoff, so callers bound what they queue.
/// A peer that is not `address_validated` may have a forged address, so it draws only a few
/// resends.
void cap_backoff(ENetPeer& peer, enet_uint32 min_timeout_ms, bool address_validated);

/// After each datagram's events are taken: how many packets wait behind a missing one. ENet limits
/// only their bytes, and version 1.3.17 goes on counting those that it has dropped, so this also
/// sets `totalWaitingData` right.
std::size_t recount_waiting(ENetPeer& peer);

/// Before each send. The throttle discards unreliable packets whenever the round trip rises, and
/// the remote end can reconfigure it.
void pin_throttle(ENetPeer& peer);

}  // namespace tickwire
