#include "net/platform/worker_pool.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <system_error>

#include "net/platform/signals.hpp"

namespace tickwire {
namespace {

// A thread takes this many jobs at once, so that threads seldom write to the same cache line.
constexpr std::size_t jobs_per_chunk = 16;

}  // namespace

class WorkerPool::Batch {
 public:
  Batch(std::size_t jobs, const Step& work)
      : jobs_{jobs}, work_{work}, chunks_((jobs + jobs_per_chunk - 1) / jobs_per_chunk) {}

  [[nodiscard]] std::size_t chunks() const { return chunks_.size(); }
  [[nodiscard]] bool all_taken() const { return next_chunk_ >= chunks_.size(); }
  [[nodiscard]] bool done(std::size_t chunk) const { return chunks_[chunk].done; }
  void cancel() { next_chunk_ = chunks_.size(); }

  /// Returns false if every chunk has been taken.
  bool work_on_next_chunk() {
    const std::size_t index = next_chunk_++;
    if (index >= chunks_.size()) return false;

    Chunk& chunk = chunks_[index];
    std::size_t job = index * jobs_per_chunk;
    try {
      for (const std::size_t end = std::min(job + jobs_per_chunk, jobs_); job < end; ++job) {
        work_(job);
      }
    } catch (...) {
      chunk.error = std::current_exception();
    }
    chunk.end = job;
    chunk.done = true;
    return true;
  }

  void finish_chunk(std::size_t index, const Step& finish) const {
    const Chunk& chunk = chunks_[index];
    for (std::size_t job = index * jobs_per_chunk; job < chunk.end; ++job) finish(job);
    if (chunk.error) std::rethrow_exception(chunk.error);
  }

 private:
  struct Chunk {
    std::atomic<bool> done = false;
    /// The job that threw `error`, or else the first of the next chunk.
    std::size_t end = 0;
    std::exception_ptr error;
  };

  std::size_t jobs_;
  const Step& work_;
  std::vector<Chunk> chunks_;
  std::atomic<std::size_t> next_chunk_ = 0;
};

WorkerPool::~WorkerPool() {
  {
    const std::scoped_lock lock{mutex_};
    stopping_ = true;
  }
  wake_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void WorkerPool::run(std::size_t jobs, const Step& work, const Step& finish) {
  const bool called_from_finish = batch_ != nullptr;
  if (!enabled_ || called_from_finish || jobs <= jobs_per_chunk) {
    for (std::size_t job = 0; job < jobs; ++job) {
      work(job);
      finish(job);
    }
    return;
  }

  Batch batch{jobs, work};
  offer(batch);
  try {
    for (std::size_t chunk = 0; chunk < batch.chunks(); ++chunk) {
      const auto began = std::chrono::steady_clock::now();
      // The wait is for one chunk at most, which is too short to sleep for.
      while (!batch.done(chunk)) {
        if (!batch.work_on_next_chunk()) std::this_thread::yield();
      }
      shared_time_ += std::chrono::steady_clock::now() - began;
      batch.finish_chunk(chunk, finish);
    }
  } catch (...) {
    withdraw(batch);
    throw;
  }
  withdraw(batch);
}

void WorkerPool::offer(Batch& batch) {
  const std::size_t wanted = std::min(max_workers_, batch.chunks() - 1);
  try {
    while (workers_.size() < wanted) workers_.emplace_back([this] { serve(); });
  } catch (const std::system_error&) {
    // The system allows no more threads. Fewer give the same result.
    max_workers_ = workers_.size();
  }

  {
    const std::scoped_lock lock{mutex_};
    batch_ = &batch;
  }
  for (std::size_t woken = 0; woken < wanted; ++woken) wake_.notify_one();
}

void WorkerPool::withdraw(Batch& batch) {
  batch.cancel();
  {
    const std::scoped_lock lock{mutex_};
    batch_ = nullptr;
  }
  while (busy_workers_ > 0) std::this_thread::yield();
}

void WorkerPool::serve() {
  block_signals_on_this_thread();
  for (;;) {
    std::unique_lock lock{mutex_};
    wake_.wait(lock, [this] { return stopping_ || (batch_ != nullptr && !batch_->all_taken()); });
    if (stopping_) return;
    Batch& batch = *batch_;
    ++busy_workers_;
    lock.unlock();

    while (batch.work_on_next_chunk()) {
    }
    --busy_workers_;
  }
}

}  // namespace tickwire
