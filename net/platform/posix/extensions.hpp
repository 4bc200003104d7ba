// Operations for which Linux has better calls than POSIX. plain.cpp implements them for POSIX, and
// ../linux/extensions.cpp for Linux. Both also implement `sleep_until` and `Poller::wait`.
#pragma once

#include <algorithm>
#include <ctime>
#include <span>

#include "net/platform/poller.hpp"
#include "net/platform/sleep.hpp"

namespace tickwire {

#ifdef TICKWIRE_LINUX
using BatchEntry = mmsghdr;
#else
struct BatchEntry {
  msghdr msg_hdr;
  unsigned msg_len;
};
#endif

/// Returns how many datagrams were received. The batch is partly filled only if no more are
/// waiting.
std::size_t receive_batch(int socket, std::span<BatchEntry> batch);
/// Returns how many datagrams were sent before the first failure.
std::size_t send_batch(int socket, std::span<BatchEntry> batch);

inline Duration time_until(Time deadline) {
  const Time now = std::chrono::steady_clock::now();
  return std::max(deadline, now) - now;
}

inline timespec to_timespec(Duration time) {
  const std::int64_t ns = std::max(time, Duration{}).count();
  return {.tv_sec = ns / std::nano::den, .tv_nsec = ns % std::nano::den};
}

}  // namespace tickwire
