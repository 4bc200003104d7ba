// Waits in real time, for tests that involve another thread.
#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace tickwire::testing {

/// Polls until the condition holds. False after a minute.
inline bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return true;
}

}  // namespace tickwire::testing
