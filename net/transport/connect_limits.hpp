// Rate limits on connection requests, and the choice of connection to evict when no slot is free.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "net/base/address_limits.hpp"
#include "net/transport/limits.hpp"

namespace tickwire {

/// A connection is *pending* from its first datagram until it has a session. Only pending
/// connections are evicted.
///
/// A request of protocol 2 has proved its address with a cookie, and one of protocol 1 may be
/// forged. So the two are counted apart, and forged requests cannot keep out encrypted connections.
class ConnectLimits {
 public:
  explicit ConnectLimits(std::size_t slots);

  /// How many of the slots may be used, which sets each address's limit.
  void set_slot_count(std::size_t slots);

  /// Whether to process a connection request.
  bool allow(const Ip& from, Protocol protocol, Time now);
  /// Whether to spend the time on a new encrypted connection's key exchange.
  bool allow_handshake(const Ip& from, Time now) { return handshakes_.allow(from, now); }
  bool allow_cookie(const Ip& to, Time now);

  /// Marks the slot as pending, and forgets its previous connection.
  void record_request(std::size_t slot, const Ip& from, Protocol protocol, Time now);
  void record_connected(std::size_t slot);
  void clear_pending(std::size_t slot);

  /// Picks a pending connection of the address that has the most: half-open ones first, then the
  /// oldest. Empty if the requester's own address has at least as many.
  [[nodiscard]] std::optional<std::size_t> slot_to_evict(const Ip& requester,
                                                         Protocol protocol) const;

 private:
  /// A limit for each address prefix, and one for all together.
  struct Limit {
    bool allow(const Ip& from, Time now);

    AddressLimits per_address;
    RateLimit total;
  };

  using Counts = std::map<std::pair<Ip, Protocol>, int>;

  struct PendingConnection {
    Counts::iterator address;
    bool half_open = true;
    Time since;
  };

  static Limit request_limit(std::size_t slots);

  Limit plain_requests_;
  Limit encrypted_requests_;
  Limit handshakes_;
  /// Addresses share these by a hash, since an address that is not proved must cost no memory.
  std::vector<RateLimit> cookie_buckets_;
  RateLimit cookies_;
  Counts pending_counts_;
  std::vector<std::optional<PendingConnection>> pending_;
};

}  // namespace tickwire
