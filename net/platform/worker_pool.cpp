#include "net/platform/worker_pool.hpp"

#include <algorithm>
#include <cassert>
#include <chrono>
#include <exception>
#include <system_error>

#include "net/base/prefetch.hpp"
#include "net/platform/signals.hpp"

namespace tickwire {
namespace {

// A thread takes this many jobs at once, so that threads seldom write to the same cache line.
constexpr std::size_t jobs_per_chunk = 16;
// This many clients in a row prefer the same thread.
constexpr std::size_t clients_per_block = 128;

}  // namespace

class WorkerPool::Batch {
 public:
  /// How far one thread has searched for chunks. The caller's thread has the number 0.
  struct Cursor {
    std::size_t thread = 0;
    std::size_t from_front = 0;
    std::size_t from_back = 0;
  };

  Batch(std::size_t jobs, const Steps& steps, std::size_t threads)
      : jobs_{jobs}, steps_{steps}, chunks_((jobs + jobs_per_chunk - 1) / jobs_per_chunk) {
    for (std::size_t index = 0; index < chunks_.size(); ++index) {
      chunks_[index].thread = steps.client(index * jobs_per_chunk) / clients_per_block % threads;
    }
  }

  [[nodiscard]] std::size_t chunks() const { return chunks_.size(); }
  [[nodiscard]] bool all_taken() const { return all_taken_; }
  [[nodiscard]] bool done(std::size_t chunk) const { return chunks_[chunk].done; }
  void cancel() { all_taken_ = true; }

  /// Takes the thread's own chunks first, and then other threads' from the back. Returns false if
  /// every chunk has been taken.
  bool work_on_next_chunk(Cursor& cursor) {
    while (!all_taken_ && cursor.from_front < chunks_.size()) {
      const std::size_t index = cursor.from_front++;
      if (chunks_[index].thread == cursor.thread && try_chunk(index)) return true;
    }
    while (!all_taken_ && cursor.from_back < chunks_.size()) {
      if (try_chunk(chunks_.size() - ++cursor.from_back)) return true;
    }
    all_taken_ = true;
    return false;
  }

  void finish_chunk(std::size_t index) const {
    const Chunk& chunk = chunks_[index];
    for (std::size_t job = index * jobs_per_chunk; job < chunk.end; ++job) steps_.finish(job);
    if (chunk.error) std::rethrow_exception(chunk.error);
  }

 private:
  struct Chunk {
    std::size_t thread = 0;
    std::atomic<bool> taken = false;
    std::atomic<bool> done = false;
    /// The job that threw `error`, or else the first of the next chunk.
    std::size_t end = 0;
    std::exception_ptr error;
  };

  bool try_chunk(std::size_t index) {
    Chunk& chunk = chunks_[index];
    if (chunk.taken || chunk.taken.exchange(true)) return false;

    std::size_t next = index * jobs_per_chunk;
    try {
      for_each_prefetched(next, std::min(next + jobs_per_chunk, jobs_), steps_.prefetch,
                          [&](std::size_t job) {
                            steps_.work(job);
                            ++next;
                          });
    } catch (...) {
      chunk.error = std::current_exception();
    }
    chunk.end = next;
    chunk.done = true;
    return true;
  }

  std::size_t jobs_;
  const Steps& steps_;
  std::vector<Chunk> chunks_;
  std::atomic<bool> all_taken_ = false;
};

WorkerPool::~WorkerPool() {
  {
    const std::scoped_lock lock{mutex_};
    stopping_ = true;
  }
  wake_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void WorkerPool::run(std::size_t jobs, const Steps& steps) {
  assert(batch_ == nullptr);
  if (!enabled_ || jobs <= jobs_per_chunk) {
    return for_each_prefetched(0, jobs, steps.prefetch, [&](std::size_t job) {
      steps.work(job);
      steps.finish(job);
    });
  }

  Batch batch{jobs, steps, max_workers_ + 1};
  Batch::Cursor cursor;
  offer(batch);
  try {
    for (std::size_t chunk = 0; chunk < batch.chunks(); ++chunk) {
      const auto began = std::chrono::steady_clock::now();
      // The wait is for one chunk at most, which is too short to sleep for.
      while (!batch.done(chunk)) {
        if (!batch.work_on_next_chunk(cursor)) std::this_thread::yield();
      }
      shared_time_ += std::chrono::steady_clock::now() - began;
      batch.finish_chunk(chunk);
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
    while (workers_.size() < wanted) {
      workers_.emplace_back([this, thread = workers_.size() + 1] { serve(thread); });
    }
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

void WorkerPool::serve(std::size_t thread) {
  block_signals_on_this_thread();
  for (;;) {
    std::unique_lock lock{mutex_};
    wake_.wait(lock, [this] { return stopping_ || (batch_ != nullptr && !batch_->all_taken()); });
    if (stopping_) return;
    Batch& batch = *batch_;
    ++busy_workers_;
    lock.unlock();

    for (Batch::Cursor cursor{thread}; batch.work_on_next_chunk(cursor);) {
    }
    --busy_workers_;
  }
}

}  // namespace tickwire
