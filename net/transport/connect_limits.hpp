// Who may take one of a listener's slots, and who gives way when none is free.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "net/base/address_limits.hpp"

namespace tickwire {

/// A connection is a *stranger* from its first datagram until it is kept. Only strangers give way.
class ConnectLimits {
 public:
  explicit ConnectLimits(std::size_t slots);

  /// Whether to look at a request to connect.
  bool allow(const Ip& from, Time now);

  /// Whoever had the slot before is forgotten.
  void record_request(std::size_t slot, const Ip& from, Time now);
  void record_connected(std::size_t slot);
  void clear_pending(std::size_t slot);

  /// For when every slot is in use: a stranger from the address that has the most, half-open ones
  /// and old ones first. Empty if the newcomer's own address has as many.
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
  Counts pending_counts_;
  std::vector<std::optional<PendingConnection>> pending_;
};

}  // namespace tickwire
