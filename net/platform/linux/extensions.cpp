// Linux's version of posix/extensions.hpp: one system call per batch, and nanosecond deadlines.
#include "net/platform/posix/extensions.hpp"

namespace tickwire {

std::size_t receive_batch(int socket, std::span<BatchEntry> batch) {
  return std::max(recvmmsg(socket, batch.data(), batch.size(), 0, nullptr), 0);
}

std::size_t send_batch(int socket, std::span<BatchEntry> batch) {
  return std::max(sendmmsg(socket, batch.data(), batch.size(), 0), 0);
}

void sleep_until(Time deadline) {
  const timespec time = to_timespec(deadline.time_since_epoch());
  clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, nullptr);
}

bool Poller::wait(std::span<pollfd> entries, Time deadline) {
  const timespec timeout = to_timespec(time_until(deadline));
  return ppoll(entries.data(), entries.size(), &timeout, nullptr) > 0;
}

}  // namespace tickwire
