// Where another thread asks the tick thread for vitals. Nothing is copied while nobody asks.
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
  /// However often it is asked, the tick thread makes one copy in this time.
  static constexpr std::chrono::milliseconds max_age{100};
  /// How long `request` waits for the tick thread.
  static constexpr std::chrono::milliseconds request_timeout{250};

  /// `copy` is called here and in `publish_if_requested`.
  explicit StatsExchange(std::function<GameStats()> copy);

  /// For the tick thread, between updates.
  void publish_if_requested();
  /// A fresh copy, or the last one if the tick thread is stuck.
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
