// The public Match, with access to its machines for the library's own tests.
#pragma once

#include "net/netsim/virtual_network.hpp"
#include "tickwire/match.hpp"

namespace tickwire::testing {

using tickwire::MatchOptions;

template <Game G>
using Guest = MatchClient<G>;

template <Game G>
class Match : public tickwire::Match<G> {
  using Base = tickwire::Match<G>;

 public:
  explicit Match(Rules<G>& rules, const MatchOptions& options = {}) : Base{rules, options} {}

  using Base::address;
  using Base::connect;
  using Base::connect_from;
  using Base::join;

  /// For a client whose clock runs fast or slow.
  Guest<G>& connect(typename G::Hello hello, std::int64_t drift_ppm) {
    Machine& machine = network.add_machine({.link = this->link_, .drift_ppm = drift_ppm});
    return connect_from(machine, {}, std::move(hello));
  }
  Guest<G>& join(typename G::Hello hello, std::int64_t drift_ppm) {
    return this->await_answer(connect(std::move(hello), drift_ppm));
  }

  Guest<G>& join_from(Machine& machine, const ClientOptions& options) {
    return this->await_answer(connect_from(machine, options));
  }
  /// Joins over a perfect link.
  Guest<G>& join_with(const ClientOptions& options) {
    return join_from(network.add_machine(), options);
  }

  VirtualNetwork& network = this->network_.get();
  Machine& host = this->host_;
  std::deque<Guest<G>>& guests = this->clients;
};

}  // namespace tickwire::testing
