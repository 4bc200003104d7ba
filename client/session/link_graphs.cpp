#include "client/session/link_graphs.hpp"

#include <algorithm>

#include "net/base/ticks.hpp"

namespace client {
namespace {

void append(LinkGraphs::Series& series, double value) {
  std::shift_left(series.begin(), series.end(), 1);
  series.back() = static_cast<float>(value);
}

}  // namespace

void LinkGraphs::record(const tickwire::ClientStats& stats, float now) {
  const float seconds = now - sampled_at_;
  if (previous_ && seconds < sample_interval_s) return;

  if (previous_) {
    const auto kilobytes_s = [&](std::uint64_t bytes) { return bytes / 1000.0 / seconds; };
    append(round_trip_ms, tickwire::in_ms(stats.round_trip));
    append(loss_up_percent, stats.loss_up * 100);
    append(loss_down_percent, stats.loss_down * 100);
    append(up_kilobytes_s, kilobytes_s(stats.bytes_sent - previous_->bytes_sent));
    append(down_kilobytes_s, kilobytes_s(stats.bytes_received - previous_->bytes_received));
    append(queued_commands, stats.queued_commands);
    append(interpolation_ms, tickwire::in_ms(stats.interpolation_delay));
    append(corrections, static_cast<double>(stats.corrections - previous_->corrections));
  }
  previous_ = stats;
  sampled_at_ = now;
}

}  // namespace client
