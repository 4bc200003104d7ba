#include "net/platform/worker_pool.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace {

using namespace std::chrono_literals;
using tickwire::WorkerPool;

struct Pool {
  Pool() { pool.set_enabled(true); }

  /// Holds the caller back until a worker has taken a job. Returns whether this is a worker.
  bool on_worker() {
    if (std::this_thread::get_id() != caller) return worker_seen = true;
    const auto deadline = std::chrono::steady_clock::now() + 30s;
    while (!worker_seen && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    return false;
  }

  WorkerPool pool{4};
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<bool> worker_seen = false;
};

}  // namespace

TEST_CASE_FIXTURE(Pool, "each job is done once, and finished in order by the caller") {
  std::vector<int> times_done(1000);
  std::vector<std::size_t> finished;
  pool.run(times_done.size(),
           {.work =
                [&](std::size_t job) {
                  on_worker();
                  ++times_done[job];
                },
            .finish =
                [&](std::size_t job) {
                  if (times_done[job] == 1 && std::this_thread::get_id() == caller)
                    finished.push_back(job);
                }});

  std::vector<std::size_t> all(times_done.size());
  std::iota(all.begin(), all.end(), 0);
  CHECK(finished == all);
  CHECK(worker_seen.load());
  CHECK(pool.workers_started() == 3);
}

TEST_CASE_FIXTURE(Pool, "an exception on a worker reaches the caller, and the pool goes on") {
  const auto fail_on_worker = [&](std::size_t /*job*/) {
    if (on_worker()) throw std::length_error{"from a worker"};
  };
  std::size_t finished = 0;
  const auto count = [&](std::size_t /*job*/) { ++finished; };
  CHECK_THROWS_WITH_AS(pool.run(1000, {fail_on_worker, count}), "from a worker", std::length_error);

  finished = 0;
  const auto fail_from_500 = [](std::size_t job) {
    if (job >= 500) throw std::length_error{std::to_string(job)};
  };
  CHECK_THROWS_WITH(pool.run(1000, {fail_from_500, count}), "500");
  CHECK(finished == 500);
}

TEST_CASE_FIXTURE(Pool, "the thread that does a job first prefetches it at each depth in turn") {
  struct Job {
    std::vector<std::size_t> depths;
    std::thread::id thread;
    bool in_order = false;
  };
  std::vector<Job> jobs(1000);
  const auto prefetch = [&](std::size_t index, std::size_t depth) {
    jobs.at(index).depths.push_back(depth);
    jobs[index].thread = std::this_thread::get_id();
  };
  const auto work = [&](std::size_t index) {
    on_worker();
    Job& job = jobs[index];
    job.in_order = job.depths == std::vector<std::size_t>{0, 1, 2, 3} &&
                   job.thread == std::this_thread::get_id();
  };
  pool.run(jobs.size(), {.work = work, .prefetch = prefetch});

  CHECK(std::ranges::all_of(jobs, &Job::in_order));
}
