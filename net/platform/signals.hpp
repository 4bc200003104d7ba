// Keeps signals away from the library's own threads.
#pragma once

namespace tickwire {

/// Does nothing on Windows.
void block_signals_on_this_thread();

}  // namespace tickwire
