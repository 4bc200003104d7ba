// Shares a list of independent jobs between the calling thread and worker threads.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "tickwire/types.hpp"

namespace tickwire {

/// Only one thread at a time may use a pool, and never from a job. Workers start when first needed.
class WorkerPool {
 public:
  struct Steps {
    /// Runs on any thread, perhaps at the same time as any step of any other job.
    std::function<void(std::size_t job)> work;
    /// Runs after `work`, on the caller's thread and in the jobs' order.
    std::function<void(std::size_t job)> finish = [](std::size_t /*job*/) {};
    /// Runs before `work`, on its thread. See `for_each_prefetched`.
    std::function<void(std::size_t job, std::size_t depth)> prefetch = [](auto... /*ignored*/) {};
    /// The number of the job's client. The jobs of one client mostly get the same thread in every
    /// call, since moving its state to another core's cache costs about as much as the work.
    std::function<std::size_t(std::size_t job)> client = std::identity{};
  };

  /// `threads` includes the caller's.
  explicit WorkerPool(int threads) : max_workers_{static_cast<std::size_t>(threads - 1)} {}
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  /// While the pool is not enabled, the caller does all the work.
  void set_enabled(bool enabled) { enabled_ = enabled && max_workers_ > 0; }
  [[nodiscard]] bool enabled() const { return enabled_; }

  /// The first exception in the jobs' order is thrown here, once no worker is busy. No job after it
  /// is finished.
  void run(std::size_t jobs, const Steps& steps);

  [[nodiscard]] std::size_t workers_started() const { return workers_.size(); }
  /// The total time for which the caller did, or waited for, work that any thread may do.
  [[nodiscard]] Duration shared_time() const { return shared_time_; }

 private:
  class Batch;

  void offer(Batch& batch);
  void withdraw(Batch& batch);
  void serve(std::size_t thread);

  std::size_t max_workers_;
  bool enabled_ = false;
  Duration shared_time_{};
  std::vector<std::thread> workers_;
  /// How many workers hold a pointer to the batch.
  std::atomic<int> busy_workers_ = 0;

  std::mutex mutex_;
  std::condition_variable wake_;
  /// Only the caller's thread changes these two, and only under the mutex.
  Batch* batch_ = nullptr;
  bool stopping_ = false;
};

}  // namespace tickwire
