#include "net/blobs/blob_window.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "net/base/ticks.hpp"
#include "net/blobs/chunks.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// A round is judged by its lowest delay. One low sample shows that there is no queue, but jitter
// can make several high. So a high delay needs more samples, unless no jitter could explain it.
constexpr Duration max_queue_delay = 25ms;
constexpr Duration max_jitter = 100ms;
constexpr int samples_to_cut = 8;

// On a link that is already full, one round of growth adds at most this much queueing delay.
constexpr Duration first_growth_delay = 40ms;
constexpr Duration later_growth_delay = 10ms;

constexpr double min_loss_samples = 64;
constexpr double max_loss_samples = 1024;
constexpr int max_loss_cuts = 3;

}  // namespace

void BlobWindow::on_acknowledgement(Time now, Time sent, Duration one_way_delay) {
  const Duration trip = std::max<Duration>(now - sent, 1ms);
  round_trip_ = round_trip_ ? *round_trip_ + (trip - *round_trip_) / 8 : trip;
  base_delay_.add(now, one_way_delay);
  if (sent < round_.start) return;

  round_.min_delay = std::min(round_.min_delay, one_way_delay);
  const Duration queue_delay = round_.min_delay - base_delay_.best();
  const int samples_needed = queue_delay <= max_queue_delay ? 1
                             : queue_delay > max_jitter     ? 2
                                                            : samples_to_cut;
  if (++round_.samples >= samples_needed) end_round(now, queue_delay);
}

void BlobWindow::on_outcome(Time sent, bool lost) {
  if (sent < last_loss_cut_) return;
  recent_.total += 1;
  recent_.lost += lost ? 1 : 0;
}

void BlobWindow::on_silence(Time now) {
  chunks_ = std::max(chunks_ / 2, min_chunks);
  round_ = {.start = now};
}

void BlobWindow::end_round(Time now, Duration queue_delay) {
  const double trip = in_seconds(round_trip());

  if (loss_has_risen()) {
    chunks_ *= 0.6;
    last_loss_cut_ = now;
    ever_congested_ = true;
  } else if (queue_delay > max_queue_delay) {
    // Removes the share of the window that waits in the queue, and a little more.
    chunks_ *= std::clamp(0.95 - in_seconds(queue_delay) / trip, 0.5, 0.9);
    ever_congested_ = true;
  } else if (round_.full) {
    const double growth = in_seconds(ever_congested_ ? later_growth_delay : first_growth_delay);
    chunks_ += std::max(chunks_ * std::min(growth / trip, ever_congested_ ? 0.125 : 1), 1.0);
  }
  chunks_ = std::clamp<double>(chunks_, min_chunks, max_chunk_span / 2.0);
  round_ = {.start = now};
}

bool BlobWindow::loss_has_risen() {
  if (recent_.total < min_loss_samples) return false;
  // Loss that several cuts have not lowered is random.
  if (base_.total == 0 || loss_cuts_ == max_loss_cuts) {
    base_ = std::exchange(recent_, {});
    loss_cuts_ = 0;
    return false;
  }

  // Compares the two proportions, by the standard error of their difference.
  const double pooled = (recent_.lost + base_.lost) / (recent_.total + base_.total);
  const double error = std::sqrt(pooled * (1 / recent_.total + 1 / base_.total));
  const double rise = recent_.lost / recent_.total - base_.lost / base_.total;
  if (rise > 3 * error) {
    recent_ = {};
    ++loss_cuts_;
    return true;
  }

  if (rise <= error) {
    base_ = {base_.total * 0.98 + recent_.total, base_.lost * 0.98 + recent_.lost};
    loss_cuts_ = 0;
  }
  if (rise <= error || recent_.total > max_loss_samples) recent_ = {};
  return false;
}

}  // namespace tickwire
