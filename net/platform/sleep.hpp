// A precise sleep.
#pragma once

#include "tickwire/types.hpp"

namespace tickwire {

/// Wakes within about a millisecond of the deadline on every system, which std::this_thread does
/// not on Windows. A signal ends it early, so that the caller can notice.
void sleep_until(Time deadline);

}  // namespace tickwire
