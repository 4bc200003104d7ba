// Rate limits on wrong passwords: per address, per network and overall. A correct password is free.
//
// Each limit is looser than the one before, so one address cannot use up its network's guesses, and
// one network cannot use up everyone's.
#pragma once

#include <deque>
#include <set>

#include "net/base/address_limits.hpp"

namespace tickwire {

class GuessLimits {
 public:
  /// How long until the server will check another password from `ip`. Zero if it will now.
  [[nodiscard]] Duration wait(const Ip& ip, Time now) const;

  void record_failure(const Ip& ip, Time now);
  void record_success(const Ip& ip);

 private:
  AddressLimits addresses_{{10, std::chrono::seconds{5}}};
  AddressLimits networks_{{30, std::chrono::seconds{1}}};
  RateLimit overall_{100, std::chrono::milliseconds{200}};

  /// Addresses that have sent the correct password. Only the per-address limit applies to them.
  std::set<Ip> trusted_;
  std::deque<Ip> trusted_by_age_;
};

}  // namespace tickwire
