// Which directions of a link a fault applies to.
#pragma once

#include "tickwire/link.hpp"

namespace tickwire {

using LinkDirections = TwoWayLink::Direction;

/// Calls `use` with `up`, with `down`, or with each.
template <typename Side, typename Use>
void for_directions(LinkDirections directions, Side& up, Side& down, Use use) {
  if (directions != LinkDirections::down) use(up);
  if (directions != LinkDirections::up) use(down);
}

}  // namespace tickwire
