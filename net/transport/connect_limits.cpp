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

RateLimit connect_limit_for(std::size_t slots) {
  return {static_cast<int>(slots), connect_refill_time / static_cast<int>(slots)};
}

bool allow_both(AddressLimits& per_address, RateLimit& total, const Ip& from, Time now) {
  const Ip address = address_prefix(from);
  if (per_address.wait(address, now) > 0s || !total.allow(now)) return false;
  per_address.charge(address, now);
  return true;
}

}  // namespace

ConnectLimits::ConnectLimits(std::size_t slots)
    : per_address_{connect_limit_for(slots)},
      total_{total_connect_burst, total_connect_interval},
      // A key exchange takes about 0.2 ms, so these bursts are small. One address can use under
      // half of the total.
      handshakes_per_address_{{48, 2500us}},
      handshakes_{100, 1ms},
      cookies_{2048, 50us},
      pending_(slots) {}

void ConnectLimits::set_slot_count(std::size_t slots) {
  per_address_ = AddressLimits{connect_limit_for(slots)};
}

bool ConnectLimits::allow(const Ip& from, Time now) {
  return allow_both(per_address_, total_, from, now);
}

bool ConnectLimits::allow_handshake(const Ip& from, Time now) {
  return allow_both(handshakes_per_address_, handshakes_, from, now);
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
