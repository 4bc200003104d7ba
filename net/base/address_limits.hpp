// A rate limit for each IP address, in bounded memory.
#pragma once

#include <cstddef>
#include <map>

#include "net/base/ip.hpp"
#include "net/base/rate_limit.hpp"

namespace tickwire {

/// Stores only recently charged addresses, so its size is bounded if the caller also limits the
/// total rate.
class AddressLimits {
 public:
  explicit AddressLimits(RateLimit per_address) : initial_limit_{per_address} {}

  [[nodiscard]] Duration wait(const Ip& ip, Time now) const {
    const auto found = limits_.find(ip);
    return found == limits_.end() ? Duration{} : found->second.wait(now);
  }

  void charge(const Ip& ip, Time now) {
    if (limits_.size() >= sweep_at_size_) {
      std::erase_if(limits_, [now](const auto& entry) { return entry.second.full(now); });
      sweep_at_size_ = 2 * limits_.size() + 1;
    }
    limits_.try_emplace(ip, initial_limit_).first->second.allow(now);
  }

 private:
  RateLimit initial_limit_;
  std::map<Ip, RateLimit> limits_;
  std::size_t sweep_at_size_ = 0;
};

}  // namespace tickwire
