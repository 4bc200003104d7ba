#include "net/replication/congestion_control.hpp"

#include <algorithm>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// With less, distant entities would wait for seconds. An even slower link gets fewer snapshots.
constexpr std::size_t min_budget_bytes = 96;
constexpr std::size_t max_budget_bytes = 1200;

// Congestion is judged by the lowest round trip of each sample window. Jitter alone rarely keeps a
// whole window `congested_queue_delay` above the long-term minimum.
constexpr Duration sample_window = 250ms;
constexpr int min_window_samples = 4;
constexpr Duration congested_queue_delay = 120ms;

// More than the jitter of any playable link, so a single round trip is enough evidence.
constexpr Duration overdue_queue_delay = 200ms;

// The limit on snapshots in flight until the path has once been seen uncongested. The first
// snapshots are the largest.
constexpr std::size_t initial_window_snapshots = 4;

constexpr Duration plateau_tolerance = 40ms;
constexpr int windows_to_confirm_plateau = 3;

}  // namespace

void CongestionControl::on_round_trip(Time now, Time sent, Duration round_trip) {
  min_round_trip_.add(now, round_trip);
  latest_round_trip_ = round_trip;
  if (sent <= last_cut_) return;

  if (window_samples_++ == 0) {
    window_start_ = now;
    window_first_sent_ = sent;
    window_min_ = round_trip;
  }
  window_min_ = std::min(window_min_, round_trip);
  if (window_samples_ < min_window_samples || now - window_start_ < sample_window) return;

  window_samples_ = 0;
  // The delivery rate as a share of the send rate. Behind a queue that is filling, acknowledgements
  // are spaced more widely than the snapshots were.
  delivery_rate_percent_ =
      std::min<std::size_t>((sent - window_first_sent_) * 100 / (now - window_start_), 100);
  end_sample_window(now, window_min_);
}

bool CongestionControl::overdue(std::size_t unacknowledged, Duration unacknowledged_for) const {
  if (!ever_uncongested_ && unacknowledged >= initial_window_snapshots) return true;

  // A round trip that has stopped rising may mean a longer path, where fewer snapshots do not help.
  const Duration base_round_trip =
      episode_ ? episode_->lowest_plateau.value_or(min_round_trip_.best()) : min_round_trip_.best();
  return std::min(unacknowledged_for, latest_round_trip_) > base_round_trip + overdue_queue_delay;
}

void CongestionControl::end_sample_window(Time now, Duration window_min) {
  const Duration queue_delay = window_min - min_round_trip_.best();
  using QueueDelay = MessageWindow::QueueDelay;
  if (queue_delay > congested_queue_delay) {
    message_window_.adjust(QueueDelay::high);
    handle_congestion(now, window_min);
    return;
  }

  message_window_.adjust(queue_delay > congested_queue_delay / 2 ? QueueDelay::low
                                                                 : QueueDelay::none);
  episode_.reset();
  if (queue_delay > congested_queue_delay / 2 || delivery_rate_percent_ < 90) return;
  ever_uncongested_ = true;
  const std::size_t growth =
      ever_congested_ ? std::max<std::size_t>(budget_bytes_ / 32, 4) : budget_bytes_ / 2;
  budget_bytes_ = std::min(budget_bytes_ + growth, max_budget_bytes);
}

void CongestionControl::handle_congestion(Time now, Duration window_min) {
  if (!episode_) {
    episode_ = Episode{.budget_before = budget_bytes_};
    cut_budget(now);
    return;
  }

  Episode& episode = *episode_;
  if (!episode.plateau || window_min < *episode.plateau - plateau_tolerance) {
    episode.plateau = window_min;
    episode.lowest_plateau = std::min(episode.lowest_plateau.value_or(window_min), window_min);
    episode.plateau_windows = 0;
  } else if (window_min > *episode.plateau + plateau_tolerance) {
    cut_budget(now);
  } else if (++episode.plateau_windows < windows_to_confirm_plateau) {
    return;
  } else if (!episode.cut_on_plateau) {
    episode.cut_on_plateau = true;
    cut_budget(now);
  } else {
    // Sending less did not lower the round trip, so the path is longer rather than congested.
    budget_bytes_ = episode.budget_before;
    min_round_trip_.reset();
    episode_.reset();
  }
}

void CongestionControl::cut_budget(Time now) {
  const std::size_t delivered =
      std::min(budget_bytes_, mean_snapshot_bytes_) * delivery_rate_percent_ / 100;
  budget_bytes_ = std::max(delivered * 3 / 5, min_budget_bytes);
  ever_congested_ = true;
  last_cut_ = now;
  episode_->plateau.reset();
}

}  // namespace tickwire
