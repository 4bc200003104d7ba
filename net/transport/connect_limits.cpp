#include "net/transport/connect_limits.hpp"

#include <tuple>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// All players may be behind one NAT, so an address's burst is the number of slots.
constexpr Duration connect_refill_time = 10s;
// A limit on all addresses together, since each request scans every slot and addresses can be
// forged.
constexpr int total_connect_burst = 4096;
constexpr Duration total_connect_interval = 500us;

}  // namespace

ConnectLimits::ConnectLimits(std::size_t slots)
    : per_address_{{static_cast<int>(slots), connect_refill_time / static_cast<int>(slots)}},
      total_{total_connect_burst, total_connect_interval},
      pending_(slots) {}

bool ConnectLimits::allow(const Ip& from, Time now) {
  const Ip address = address_prefix(from);
  if (per_address_.wait(address, now) > 0s || !total_.allow(now)) return false;
  per_address_.charge(address, now);
  return true;
}

void ConnectLimits::record_request(std::size_t slot, const Ip& from, Time now) {
  clear_pending(slot);
  const auto address = pending_counts_.try_emplace(address_prefix(from)).first;
  ++address->second;
  pending_[slot] = PendingConnection{.address = address, .since = now};
}

void ConnectLimits::record_connected(std::size_t slot) {
  if (pending_[slot]) pending_[slot]->half_open = false;
}

void ConnectLimits::clear_pending(std::size_t slot) {
  std::optional<PendingConnection>& connection = pending_[slot];
  if (connection && --connection->address->second == 0) pending_counts_.erase(connection->address);
  connection.reset();
}

std::optional<std::size_t> ConnectLimits::slot_to_evict(const Ip& requester) const {
  const auto own = pending_counts_.find(address_prefix(requester));
  const int own_count = own == pending_counts_.end() ? 0 : own->second;
  const auto rank = [this](std::size_t slot) {
    const PendingConnection& connection = *pending_[slot];
    return std::tuple{connection.address->second, connection.half_open, Time{} - connection.since};
  };

  std::optional<std::size_t> evicted;
  for (std::size_t slot = 0; slot < pending_.size(); ++slot) {
    if (!pending_[slot] || pending_[slot]->address->second <= own_count) continue;
    if (!evicted || rank(slot) > rank(*evicted)) evicted = slot;
  }
  return evicted;
}

}  // namespace tickwire
