// Where another thread asks the tick thread for vitals. Nothing is copied while nobody asks.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>

#include "server/game_stats.hpp"

namespace hosting {

class VitalsDesk {
 public:
  /// However often it is asked, the tick thread makes one copy in this time.
  static constexpr std::chrono::milliseconds shelf_life{100};
  /// How long `ask` waits for the tick thread.
  static constexpr std::chrono::milliseconds patience{250};

  /// `copy` is called here and in `serve`.
  explicit VitalsDesk(std::function<Vitals()> copy);

  /// For the tick thread, between updates.
  void serve();
  /// A fresh copy, or the last one if the tick thread is stuck.
  [[nodiscard]] std::shared_ptr<const Vitals> ask();

 private:
  std::function<Vitals()> copy_;
  std::atomic<bool> wanted_ = false;

  std::mutex mutex_;
  std::condition_variable served_;
  std::shared_ptr<const Vitals> newest_;
  tickwire::Time copied_at_;
};

}  // namespace hosting
