// netem's jitter, and its distributions.
#pragma once

#include <array>
#include <string_view>

#include "net/netsim/correlated_random.hpp"
#include "tickwire/link.hpp"

namespace tickwire {

/// In the order of Link::Distribution.
inline constexpr std::array<std::string_view, 4> distribution_names{"uniform", "normal", "pareto",
                                                                    "paretonormal"};

/// What to add to the link's delay for the next datagram. May be negative.
Duration draw_jitter(const Link& link, Random& random, CorrelatedRandom& correlated);

/// Whether the link has a correlation on its delay that makes almost no difference.
bool delay_correlation_is_lost(const Link& link);

}  // namespace tickwire
