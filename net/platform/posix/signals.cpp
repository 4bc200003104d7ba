#include "net/platform/signals.hpp"

#include <pthread.h>

#include <csignal>

namespace tickwire {

void block_signals_on_this_thread() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
}

}  // namespace tickwire
