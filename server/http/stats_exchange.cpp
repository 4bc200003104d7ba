#include "server/http/stats_exchange.hpp"

#include <utility>

namespace hosting {

StatsExchange::StatsExchange(std::function<GameStats()> copy)
    : copy_{std::move(copy)}, latest_{std::make_shared<const GameStats>(copy_())} {}

void StatsExchange::publish_if_requested() {
  if (!requested_) return;
  auto fresh = std::make_shared<const GameStats>(copy_());

  const std::lock_guard lock{mutex_};
  latest_ = std::move(fresh);
  copied_at_ = std::chrono::steady_clock::now();
  requested_ = false;
  published_.notify_all();
}

std::shared_ptr<const GameStats> StatsExchange::request() {
  std::unique_lock lock{mutex_};
  // If `requested_` is already set, an earlier request timed out, so do not wait again.
  if (std::chrono::steady_clock::now() - copied_at_ >= max_age && !requested_.exchange(true)) {
    published_.wait_for(lock, request_timeout, [this] { return !requested_; });
  }
  return latest_;
}

}  // namespace hosting
