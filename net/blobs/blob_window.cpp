#include "net/blobs/blob_window.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "net/base/ticks.hpp"
#include "net/blobs/chunks.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// A round is judged by its lowest delay, which jitter rarely keeps this far above the minimum.
constexpr Duration max_queue_delay = 25ms;
constexpr int min_round_samples = 3;

// On a link that is already full, one round of growth adds at most this much queueing delay.
constexpr Duration first_growth_delay = 40ms;
constexpr Duration later_growth_delay = 10ms;

constexpr double min_loss_samples = 48;
constexpr double tolerated_extra_loss = 0.02;

}  // namespace

void BlobWindow::on_acknowledgement(Time now, Time sent, Duration one_way_delay) {
  const Duration trip = std::max<Duration>(now - sent, 1ms);
  round_trip_ = round_trip_ ? *round_trip_ + (trip - *round_trip_) / 8 : trip;
  base_delay_.add(now, one_way_delay);
  if (sent < round_.start) return;

  round_.min_delay = std::min(round_.min_delay, one_way_delay);
  if (++round_.samples >= min_round_samples) end_round(now);
}

void BlobWindow::on_outcome(Time sent, bool lost) {
  if (sent < outcomes_since_) return;
  outcomes_.total += 1;
  outcomes_.lost += lost ? 1 : 0;
}

void BlobWindow::on_silence(Time now) {
  chunks_ = std::max(chunks_ / 2, min_chunks);
  round_ = {.start = now};
}

void BlobWindow::end_round(Time now) {
  const Duration queue_delay = round_.min_delay - base_delay_.best();
  const double trip = in_seconds(round_trip());

  if (loss_has_risen()) {
    chunks_ *= 0.6;
    outcomes_since_ = now;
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

// After the cut that follows, the loss is measured again. If it has not fallen, it was random.
bool BlobWindow::loss_has_risen() {
  if (outcomes_.total < min_loss_samples) return false;
  const auto [total, lost] = std::exchange(outcomes_, {});
  const double loss = lost / total;
  if (!base_loss_) {
    base_loss_ = loss;
    return false;
  }

  const double error = std::sqrt(std::max(*base_loss_, 0.02) / total);
  if (loss > *base_loss_ + 3 * error + tolerated_extra_loss) {
    base_loss_.reset();
    return true;
  }
  // Rises more slowly than it falls, so that loss from congestion does not become the base.
  *base_loss_ += (loss - *base_loss_) / (loss < *base_loss_ ? 8 : 16);
  return false;
}

}  // namespace tickwire
