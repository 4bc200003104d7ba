#include "net/transport/connect_limits.hpp"

#include <tuple>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// Everyone on a server may be behind one address, so an address may ask for every slot at once.
constexpr Duration time_to_refill = 10s;
// Each request walks all the slots, and forged addresses are free.
constexpr int overall_burst = 4096;
constexpr Duration overall_interval = 500us;

}  // namespace

ConnectLimits::ConnectLimits(std::size_t slots)
    : each_{{static_cast<int>(slots), time_to_refill / static_cast<int>(slots)}},
      overall_{overall_burst, overall_interval},
      strangers_(slots) {}

bool ConnectLimits::allow(const Ip& from, Time now) {
  const Ip address = address_prefix(from);
  if (each_.wait(address, now) > 0s || !overall_.allow(now)) return false;
  each_.charge(address, now);
  return true;
}

void ConnectLimits::note_request(std::size_t slot, const Ip& from, Time now) {
  keep(slot);
  const auto address = counts_.try_emplace(address_prefix(from)).first;
  ++address->second;
  strangers_[slot] = Stranger{.address = address, .since = now};
}

void ConnectLimits::note_connected(std::size_t slot) {
  if (strangers_[slot]) strangers_[slot]->half_open = false;
}

void ConnectLimits::keep(std::size_t slot) {
  std::optional<Stranger>& stranger = strangers_[slot];
  if (stranger && --stranger->address->second == 0) counts_.erase(stranger->address);
  stranger.reset();
}

std::optional<std::size_t> ConnectLimits::slot_to_evict(const Ip& newcomer) const {
  const auto own = counts_.find(address_prefix(newcomer));
  const int own_count = own == counts_.end() ? 0 : own->second;
  const auto rank = [this](std::size_t slot) {
    const Stranger& stranger = *strangers_[slot];
    return std::tuple{stranger.address->second, stranger.half_open, Time{} - stranger.since};
  };

  std::optional<std::size_t> first;
  for (std::size_t slot = 0; slot < strangers_.size(); ++slot) {
    if (!strangers_[slot] || strangers_[slot]->address->second <= own_count) continue;
    if (!first || rank(slot) > rank(*first)) first = slot;
  }
  return first;
}

}  // namespace tickwire
