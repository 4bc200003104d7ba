// How many wrong passwords a server looks at. A right one costs nothing.
//
// Each limit is looser than the one within it, so an address cannot use up its network's guesses,
// nor a network everyone's.
#pragma once

#include <deque>
#include <set>

#include "net/base/address_limits.hpp"

namespace tickwire {

class GuessLimits {
 public:
  /// How long it is until a password from there is looked at.
  [[nodiscard]] Duration wait(const Ip& ip, Time now) const;

  void record_failure(const Ip& ip, Time now);
  void record_success(const Ip& ip);

 private:
  AddressLimits addresses_{{10, std::chrono::seconds{5}}};
  AddressLimits networks_{{30, std::chrono::seconds{1}}};
  RateLimit overall_{100, std::chrono::milliseconds{200}};

  /// Addresses that have had the password right answer for their own guesses alone.
  std::set<Ip> trusted_;
  std::deque<Ip> trusted_by_age_;
};

}  // namespace tickwire
