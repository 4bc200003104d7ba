// Rate limits on connection requests, and the choice of connection to evict when no slot is free.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "net/base/address_limits.hpp"

namespace tickwire {

/// A connection is *pending* from its first datagram until it has a session. Only pending
/// connections are evicted.
class ConnectLimits {
 public:
  explicit ConnectLimits(std::size_t slots);

  /// How many of the slots may be used, which sets each address's limit.
  void set_slot_count(std::size_t slots);

  /// Whether to process a connection request.
  bool allow(const Ip& from, Time now);
  /// Whether to spend the time on a new encrypted connection's key exchange.
  bool allow_handshake(const Ip& from, Time now);
  /// Whether to send a cookie. Its address may be forged, so nothing is stored for it.
  bool allow_cookie(Time now) { return cookies_.allow(now); }

  /// Marks the slot as pending, and forgets its previous connection.
  void record_request(std::size_t slot, const Ip& from, Time now);
  void record_connected(std::size_t slot);
  void clear_pending(std::size_t slot);

  /// Picks a pending connection of the address that has the most: half-open ones first, then the
  /// oldest. Empty if the requester's own address has at least as many.
  [[nodiscard]] std::optional<std::size_t> slot_to_evict(const Ip& requester) const;

 private:
  using Counts = std::map<Ip, int>;

  struct PendingConnection {
    Counts::iterator address;
    bool half_open = true;
    Time since;
  };

  AddressLimits per_address_;
  RateLimit total_;
  AddressLimits handshakes_per_address_;
  RateLimit handshakes_;
  RateLimit cookies_;
  Counts pending_counts_;
  std::vector<std::optional<PendingConnection>> pending_;
};

}  // namespace tickwire
