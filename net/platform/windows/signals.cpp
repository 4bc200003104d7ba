#include "net/platform/signals.hpp"

namespace tickwire {

void block_signals_on_this_thread() {}

}  // namespace tickwire
