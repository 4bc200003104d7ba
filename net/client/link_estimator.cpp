#include "net/client/link_estimator.hpp"

#include <algorithm>
#include <cmath>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_samples = 2min / LinkSample::length;
constexpr std::size_t recent_samples = 4s / LinkSample::length;

int counter_delta(std::uint16_t before, std::uint16_t after) {
  return static_cast<std::uint16_t>(after - before);
}

}  // namespace

std::optional<Duration> echoed_round_trip(wire::Snapshot::Reader snapshot, Time arrived) {
  if (snapshot.getEchoMs() == 0) return std::nullopt;
  const int ms = static_cast<std::int16_t>(clock_ms(arrived) - snapshot.getEchoMs());
  return std::max(ms, 0) * 1ms;
}

void LinkEstimator::on_snapshot(wire::Snapshot::Reader snapshot, Time arrived,
                                const Traffic& client_traffic) {
  LinkSample& sample = sample_at(arrived);
  if (last_arrival_ && arrived - *last_arrival_ > snapshot_interval_ * 3 / 2) {
    sample.silences.push_back(arrived - *last_arrival_);
  }
  last_arrival_ = arrived;

  if (const std::optional<Duration> trip = echoed_round_trip(snapshot, arrived)) {
    sample.round_trips.push_back(*trip);
    round_trip_ = round_trip_ ? *round_trip_ + (*trip - *round_trip_) / 16 : *trip;
  }

  // Datagrams in flight would count as lost, so counting starts only once a pulse has been echoed.
  if (!snapshot.hasTraffic() || (!last_counts_ && snapshot.getEchoMs() == 0)) return;
  const Counts counts{static_cast<std::uint16_t>(client_traffic.datagrams_sent),
                      snapshot.getTraffic().getReceived(), snapshot.getTraffic().getSent(),
                      static_cast<std::uint16_t>(client_traffic.datagrams_received)};
  if (last_counts_) {
    sample.sent_up += counter_delta(last_counts_->sent_up, counts.sent_up);
    sample.arrived_up += counter_delta(last_counts_->arrived_up, counts.arrived_up);
    sample.sent_down += counter_delta(last_counts_->sent_down, counts.sent_down);
    sample.arrived_down += counter_delta(last_counts_->arrived_down, counts.arrived_down);
  }
  last_counts_ = counts;
  loss_up_ = recent_loss(&LinkSample::sent_up, &LinkSample::arrived_up);
  loss_down_ = recent_loss(&LinkSample::sent_down, &LinkSample::arrived_down);
}

double LinkEstimator::loss_down_after(Duration silence) const {
  const double silent = std::min<double>(silence / LinkSample::length, recent_samples);
  return std::lerp(loss_down_, 1.0, silent / recent_samples);
}

std::vector<LinkSample> LinkEstimator::history(Duration silence) const {
  if (samples_.empty()) return {};
  const std::size_t silent = std::min<std::size_t>(silence / LinkSample::length, max_samples);
  const auto kept = static_cast<std::ptrdiff_t>(std::min(samples_.size(), max_samples - silent));

  std::vector<LinkSample> history{samples_.end() - kept, samples_.end()};
  history.resize(history.size() + silent);
  return history;
}

LinkSample& LinkEstimator::sample_at(Time time) {
  if (samples_.empty() || time - newest_sample_start_ > max_samples * LinkSample::length) {
    samples_.assign(1, {});
    newest_sample_start_ = time;
  }
  for (; time - newest_sample_start_ >= LinkSample::length;
       newest_sample_start_ += LinkSample::length) {
    if (samples_.size() == max_samples) samples_.pop_front();
    samples_.emplace_back();
  }
  return samples_.back();
}

double LinkEstimator::recent_loss(int LinkSample::* sent, int LinkSample::* arrived) const {
  double all_sent = 0;
  double all_arrived = 0;
  for (std::size_t i = samples_.size() - std::min(samples_.size(), recent_samples);
       i < samples_.size(); ++i) {
    all_sent += samples_[i].*sent;
    all_arrived += samples_[i].*arrived;
  }
  return all_sent == 0 ? 0 : std::clamp(1 - all_arrived / all_sent, 0.0, 1.0);
}

}  // namespace tickwire
