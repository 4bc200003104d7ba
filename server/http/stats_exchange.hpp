// Passes GameStats from the tick thread to the HTTP thread. Stats are copied only on request.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>

#include "server/game_stats.hpp"

namespace hosting {

class StatsExchange {
 public:
  /// A copy is reused for this long, which limits the load that requests put on the tick thread.
  static constexpr std::chrono::milliseconds max_age{100};
  /// How long `request` waits for the tick thread.
  static constexpr std::chrono::milliseconds request_timeout{250};

  /// `copy` is called by the constructor and by `publish_if_requested`.
  explicit StatsExchange(std::function<GameStats()> copy);

  /// Call on the tick thread, between updates.
  void publish_if_requested();
  /// Returns a recent copy, or the previous copy if the tick thread does not respond in time.
  [[nodiscard]] std::shared_ptr<const GameStats> request();

 private:
  std::function<GameStats()> copy_;
  std::atomic<bool> requested_ = false;

  std::mutex mutex_;
  std::condition_variable published_;
  std::shared_ptr<const GameStats> latest_;
  tickwire::Time copied_at_;
};

}  // namespace hosting
