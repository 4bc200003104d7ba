#include "net/auth/guess_limits.hpp"

#include <algorithm>

namespace tickwire {
namespace {

constexpr std::size_t max_trusted_addresses = 8192;

// The /24 or the /48: as much as one subscriber is likely to hold.
Ip network_of(Ip ip) {
  std::fill(ip.begin() + (is_ipv4(ip) ? 15 : 6), ip.end(), 0);
  return ip;
}

}  // namespace

Duration GuessLimits::wait(const Ip& ip, Time now) const {
  const Duration address_wait = addresses_.wait(ip, now);
  if (trusted_.contains(ip)) return address_wait;
  return std::max({address_wait, networks_.wait(network_of(ip), now), overall_.wait(now)});
}

void GuessLimits::record_failure(const Ip& ip, Time now) {
  addresses_.charge(ip, now);
  networks_.charge(network_of(ip), now);
  overall_.allow(now);
}

void GuessLimits::record_success(const Ip& ip) {
  if (!trusted_.insert(ip).second) return;
  trusted_by_age_.push_back(ip);
  if (trusted_by_age_.size() <= max_trusted_addresses) return;

  trusted_.erase(trusted_by_age_.front());
  trusted_by_age_.pop_front();
}

}  // namespace tickwire
