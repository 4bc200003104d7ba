#include "tickwire/detail/match_network.hpp"

#include "net/netsim/virtual_network.hpp"

namespace tickwire::detail {

MatchNetwork::MatchNetwork(std::uint64_t seed) : network_{std::make_unique<VirtualNetwork>(seed)} {}

MatchNetwork::~MatchNetwork() = default;

Machine& MatchNetwork::add_machine(const TwoWayLink& link) {
  return network_->add_machine({.link = link});
}

Duration MatchNetwork::now() const {
  return network_->now();
}

void MatchNetwork::advance(Duration length) {
  network_->advance_to(network_->now() + length);
}

Platform& platform_of(Machine& machine) {
  return machine;
}

Time clock_of(Machine& machine) {
  return machine.now();
}

Address address_of(const Machine& machine, std::uint16_t port) {
  return machine.address(port);
}

void set_link(Machine& machine, const TwoWayLink& link) {
  machine.set_link(link);
}

}  // namespace tickwire::detail
