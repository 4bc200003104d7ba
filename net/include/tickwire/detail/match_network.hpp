// The simulated network of a Match, without the private headers that define it.
#pragma once

#include <cstdint>
#include <memory>

#include "tickwire/address.hpp"
#include "tickwire/detail/platform.hpp"
#include "tickwire/link.hpp"
#include "tickwire/types.hpp"

namespace tickwire {

class Machine;
class VirtualNetwork;

namespace detail {

class MatchNetwork {
 public:
  explicit MatchNetwork(std::uint64_t seed);
  ~MatchNetwork();

  Machine& add_machine(const TwoWayLink& link);
  [[nodiscard]] Duration now() const;
  void advance(Duration length);

  [[nodiscard]] VirtualNetwork& get() const { return *network_; }

 private:
  std::unique_ptr<VirtualNetwork> network_;
};

Platform& platform_of(Machine& machine);
Time clock_of(Machine& machine);
Address address_of(const Machine& machine, std::uint16_t port);
void set_link(Machine& machine, const TwoWayLink& link);

}  // namespace detail
}  // namespace tickwire
