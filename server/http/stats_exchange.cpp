#include "server/http/stats_exchange.hpp"

#include <utility>

namespace hosting {

VitalsDesk::VitalsDesk(std::function<Vitals()> copy)
    : copy_{std::move(copy)}, newest_{std::make_shared<const Vitals>(copy_())} {}

void VitalsDesk::serve() {
  if (!wanted_) return;
  auto fresh = std::make_shared<const Vitals>(copy_());

  const std::lock_guard lock{mutex_};
  newest_ = std::move(fresh);
  copied_at_ = std::chrono::steady_clock::now();
  wanted_ = false;
  served_.notify_all();
}

std::shared_ptr<const Vitals> VitalsDesk::ask() {
  std::unique_lock lock{mutex_};
  // A wish that still stands was waited for in vain once already.
  if (std::chrono::steady_clock::now() - copied_at_ >= shelf_life && !wanted_.exchange(true)) {
    served_.wait_for(lock, patience, [this] { return !wanted_; });
  }
  return newest_;
}

}  // namespace hosting
