#include "net/auth/guess_limits.hpp"

#include <algorithm>

namespace tickwire {
namespace {

constexpr std::size_t max_familiar = 8192;

// The /24 or the /48: as much as one subscriber is likely to hold.
Ip network_of(Ip ip) {
  std::fill(ip.begin() + (is_ipv4(ip) ? 15 : 6), ip.end(), 0);
  return ip;
}

}  // namespace

Duration GuessLimits::wait(const Ip& ip, Time now) const {
  const Duration own = addresses_.wait(ip, now);
  if (familiar_.contains(ip)) return own;
  return std::max({own, networks_.wait(network_of(ip), now), overall_.wait(now)});
}

void GuessLimits::note_wrong(const Ip& ip, Time now) {
  addresses_.charge(ip, now);
  networks_.charge(network_of(ip), now);
  overall_.allow(now);
}

void GuessLimits::note_right(const Ip& ip) {
  if (!familiar_.insert(ip).second) return;
  familiar_by_age_.push_back(ip);
  if (familiar_by_age_.size() <= max_familiar) return;

  familiar_.erase(familiar_by_age_.front());
  familiar_by_age_.pop_front();
}

}  // namespace tickwire
