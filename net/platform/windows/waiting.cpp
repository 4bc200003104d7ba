// Precise waits on Windows. Sleep, WSAPoll and the wait functions all round their timeouts up to
// the system's 15.6 ms tick. A high-resolution timer does not. Unlike timeBeginPeriod, it changes
// nothing for the rest of the process, and keeps working while the window is hidden.
#include <array>
#include <ratio>

#include "net/platform/poller.hpp"
#include "net/platform/sleep.hpp"

namespace tickwire {
namespace {

// CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, from Windows 10 version 1803. mingw-w64 10 lacks the name.
constexpr DWORD high_resolution = 2;

/// Waits for the deadline, or for the event if there is one. Returns whether the event was set.
bool wait_for_event(HANDLE event, Time deadline) {
  using TimerUnits = std::chrono::duration<LONGLONG, std::ratio<1, 10'000'000>>;
  using std::chrono::steady_clock;

  // The timer does not use steady_clock, and may fire a little early.
  for (Time now = steady_clock::now(); now < deadline; now = steady_clock::now()) {
    const Handle timer{CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS)};
    // Negative means relative.
    const LARGE_INTEGER due{.QuadPart = -std::chrono::ceil<TimerUnits>(deadline - now).count()};
    if (!timer || SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE) == 0) {
      throw Error{"cannot set a timer, which needs Windows 10 of 2018 or later: " +
                  last_error().message()};
    }

    const std::array handles{timer.get(), event};
    const DWORD woken = WaitForMultipleObjects(event ? 2 : 1, handles.data(), FALSE, INFINITE);
    if (woken == WAIT_OBJECT_0 + 1) return true;
  }
  return false;
}

}  // namespace

void sleep_until(Time deadline) {
  wait_for_event(nullptr, deadline);
}

pollfd Poller::add(SocketHandle socket) {
  if (!event_ || WSAEventSelect(socket, event_.get(), FD_READ) != 0) {
    throw Error{"cannot watch a socket: " + last_error().message()};
  }
  return {.fd = socket, .events = POLLRDNORM};
}

// The event may still be set by a datagram that has already been read, so WSAPoll decides.
bool Poller::wait(std::span<pollfd> entries, Time deadline) {
  do {
    if (WSAPoll(entries.data(), entries.size(), 0) > 0) return true;
  } while (wait_for_event(event_.get(), deadline));
  return false;
}

}  // namespace tickwire
