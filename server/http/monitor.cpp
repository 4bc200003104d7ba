#include "server/http/monitor.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/http/pages.hpp"

namespace hosting {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// In the usual range of tick times each bucket is at most 25% above the last, so that quantiles are
// accurate enough to use.
prometheus::Histogram::BucketBoundaries tick_buckets() {
  prometheus::Histogram::BucketBoundaries bounds{50e-6};
  for (const int decade : {10, 100, 1000}) {
    for (const int step : {10, 12, 15, 18, 22, 27, 33, 39, 47, 56, 68, 82}) {
      bounds.push_back(decade * step / 1e6);
    }
  }
  bounds.insert(bounds.end(), {0.1, 0.2, 0.5});
  return bounds;
}

}  // namespace

Monitor::Monitor(const tickwire::Address& bind, std::function<GameStats()> copy_stats)
    : exchange_{std::move(copy_stats)},
      tick_seconds_{tick_buckets()},
      last_tick_{Clock::now()},
      web_{bind,
           {{"/healthz", [this] { return health(); }},
            {"/status", [this] { return status_page(*exchange_.request()); }},
            {"/metrics", [this] {
               const auto stats = exchange_.request();
               return metrics_page(*stats, tick_seconds_.Collect());
             }}}} {}

void Monitor::record_tick(tickwire::Time start, tickwire::Time end) {
  tick_seconds_.Observe(Seconds{end - start}.count());
  last_tick_ = end;
  exchange_.publish_if_requested();
}

Page Monitor::health() const {
  const Seconds pause = Clock::now() - last_tick_.load();
  if (pause < health_timeout) return {.body = "ok\n"};
  return {.status = 503, .body = fmt::format("no tick for {:.1f} s\n", pause.count())};
}

}  // namespace hosting
