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
// This many pending connections of a proved address are evicted only after those of protocol 1, and
// never for one.
constexpr int protected_per_address = 16;

}  // namespace

bool ConnectLimits::Limit::allow(const Ip& from, Time now) {
  const Ip address = address_prefix(from);
  if (per_address.wait(address, now) > 0s || !total.allow(now)) return false;
  per_address.charge(address, now);
  return true;
}

ConnectLimits::Limit ConnectLimits::request_limit(std::size_t slots) {
  const int burst = static_cast<int>(slots);
  return {AddressLimits{{burst, connect_refill_time / burst}},
          {total_connect_burst, total_connect_interval}};
}

ConnectLimits::ConnectLimits(std::size_t slots)
    : plain_requests_{request_limit(slots)},
      encrypted_requests_{request_limit(slots)},
      // A key exchange takes about 0.2 ms, so these bursts are small. One address can use under
      // half of the total.
      handshakes_{AddressLimits{{48, 2500us}}, {100, 1ms}},
      cookie_buckets_(slots, {1024, 250us}),
      cookies_{4096, 50us},
      pending_(slots) {}

void ConnectLimits::set_slot_count(std::size_t slots) {
  plain_requests_ = encrypted_requests_ = request_limit(slots);
}

bool ConnectLimits::allow(const Ip& from, Protocol protocol, Time now) {
  return (protocol == Protocol::plain ? plain_requests_ : encrypted_requests_).allow(from, now);
}

bool ConnectLimits::allow_cookie(const Ip& to, Time now) {
  std::size_t index = 0;
  for (const std::uint8_t byte : address_prefix(to)) {
    index = (index * 257 + byte) % cookie_buckets_.size();
  }
  return cookie_buckets_[index].allow(now) && cookies_.allow(now);
}

void ConnectLimits::record_request(std::size_t slot, const Ip& from, Protocol protocol, Time now) {
  clear_pending(slot);
  const auto address = pending_counts_.try_emplace({address_prefix(from), protocol}).first;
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

std::optional<std::size_t> ConnectLimits::slot_to_evict(const Ip& requester,
                                                        Protocol protocol) const {
  const auto excess = [](int count, Protocol of) {
    return count - (of == Protocol::encrypted ? protected_per_address : 0);
  };
  const auto own = pending_counts_.find({address_prefix(requester), protocol});
  const int own_excess = excess(own == pending_counts_.end() ? 0 : own->second, protocol);
  const auto rank = [&](std::size_t slot) {
    const PendingConnection& connection = *pending_[slot];
    const auto& [address, count] = *connection.address;
    return std::tuple{excess(count, address.second), connection.half_open,
                      Time{} - connection.since};
  };

  std::optional<std::size_t> evicted;
  for (std::size_t slot = 0; slot < pending_.size(); ++slot) {
    if (!pending_[slot] || std::get<0>(rank(slot)) <= own_excess) continue;
    if (!evicted || rank(slot) > rank(*evicted)) evicted = slot;
  }
  return evicted;
}

}  // namespace tickwire
