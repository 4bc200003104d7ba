#include "net/replication/congestion_control.hpp"

#include <algorithm>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// With less, far entities would wait for seconds. A still narrower link gets fewer snapshots.
constexpr std::size_t least_bytes = 96;
constexpr std::size_t most_bytes = 1200;

// Jitter alone rarely keeps every round trip of such a window this far above the minimum.
constexpr Duration sample_window = 250ms;
constexpr int least_samples = 4;
constexpr Duration congested_excess = 120ms;

// More than the jitter of any playable link, so that one round trip is evidence enough.
constexpr Duration overdue_excess = 200ms;

// The first snapshots are the largest, and nothing is known of the path yet.
constexpr std::size_t first_window_snapshots = 4;

constexpr Duration clear_change = 40ms;
constexpr int windows_to_call_level = 3;

}  // namespace

void SnapshotBudget::note_round_trip(Time now, Time sent, Duration round_trip) {
  long_run_.add(now, round_trip);
  latest_ = round_trip;
  if (sent <= last_cut_) return;

  if (window_samples_++ == 0) {
    window_start_ = now;
    window_first_sent_ = sent;
    window_lowest_ = round_trip;
  }
  window_lowest_ = std::min(window_lowest_, round_trip);
  if (window_samples_ < least_samples || now - window_start_ < sample_window) return;

  window_samples_ = 0;
  // Behind a full queue, snapshots come out more slowly than they went in.
  carried_percent_ =
      std::min<std::size_t>((sent - window_first_sent_) * 100 / (now - window_start_), 100);
  judge(now, window_lowest_);
}

bool SnapshotBudget::overdue(std::size_t unacknowledged, Duration unacknowledged_for) const {
  if (!ever_clear_ && unacknowledged >= first_window_snapshots) return true;

  // A round trip that has stopped rising may be a longer path, which fewer snapshots do not help.
  const Duration usual =
      episode_ ? episode_->lowest_level.value_or(long_run_.best()) : long_run_.best();
  return std::min(unacknowledged_for, latest_) > usual + overdue_excess;
}

void SnapshotBudget::judge(Time now, Duration lowest) {
  const Duration excess = lowest - long_run_.best();
  using Queue = MessageWindow::Queue;
  if (excess > congested_excess) {
    message_window_.judge(Queue::long_one);
    follow_episode(now, lowest);
    return;
  }

  message_window_.judge(excess > congested_excess / 2 ? Queue::short_one : Queue::none);
  episode_.reset();
  if (excess > congested_excess / 2 || carried_percent_ < 90) return;
  ever_clear_ = true;
  const std::size_t growth = ever_congested_ ? std::max<std::size_t>(bytes_ / 32, 4) : bytes_ / 2;
  bytes_ = std::min(bytes_ + growth, most_bytes);
}

void SnapshotBudget::follow_episode(Time now, Duration lowest) {
  if (!episode_) {
    episode_ = Episode{.bytes_before = bytes_};
    cut(now);
    return;
  }

  Episode& episode = *episode_;
  if (!episode.level || lowest < *episode.level - clear_change) {
    episode.level = lowest;
    episode.lowest_level = std::min(episode.lowest_level.value_or(lowest), lowest);
    episode.level_windows = 0;
  } else if (lowest > *episode.level + clear_change) {
    cut(now);
  } else if (++episode.level_windows < windows_to_call_level) {
    return;
  } else if (!episode.cut_while_level) {
    episode.cut_while_level = true;
    cut(now);
  } else {
    // Sending less drained nothing, so the path itself has become longer.
    bytes_ = episode.bytes_before;
    long_run_.forget();
    episode_.reset();
  }
}

void SnapshotBudget::cut(Time now) {
  const std::size_t carried = std::min(bytes_, usual_spent_) * carried_percent_ / 100;
  bytes_ = std::max(carried * 3 / 5, least_bytes);
  ever_congested_ = true;
  last_cut_ = now;
  episode_->level.reset();
}

}  // namespace tickwire
