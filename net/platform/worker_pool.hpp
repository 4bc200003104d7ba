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

/// Only one thread at a time may use a pool. Workers start when they are first needed.
class WorkerPool {
 public:
  using Step = std::function<void(std::size_t job)>;

  /// `threads` includes the caller's.
  explicit WorkerPool(int threads) : max_workers_{static_cast<std::size_t>(threads - 1)} {}
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  /// While the pool is not enabled, the caller does all the work.
  void set_enabled(bool enabled) { enabled_ = enabled && max_workers_ > 0; }
  [[nodiscard]] bool enabled() const { return enabled_; }

  /// Calls `work` for each job on any thread, and then `finish` on this thread, in the jobs' order.
  /// A job's `work` may run at the same time as either step of any other job.
  ///
  /// The first exception in the jobs' order is thrown here, once no worker is busy. No job after it
  /// is finished.
  void run(std::size_t jobs, const Step& work, const Step& finish);

  [[nodiscard]] std::size_t workers_started() const { return workers_.size(); }
  /// The total time for which the caller did, or waited for, work that any thread may do.
  [[nodiscard]] Duration shared_time() const { return shared_time_; }

 private:
  class Batch;

  void offer(Batch& batch);
  void withdraw(Batch& batch);
  void serve();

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
