#include "net/server/snapshot_stream.hpp"

#include <algorithm>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

constexpr int traffic_reports_per_second = 4;
constexpr Duration overdue_interval = 200ms;
constexpr Duration max_resend_hold = 2s;
constexpr std::uint8_t held_ms_overflow = 255;
// A frame is drawn before the tick that acts on it, and a client starts with a generous delay.
constexpr Duration lag_margin = 50ms;

}  // namespace

void SnapshotStream::on_pulse(wire::Pulse::Reader pulse, CommandNumber last_command, Time arrived,
                              Tick now) {
  echo_ = Echo{pulse.getClockMs(), arrived};
  if (!pulse.getHasSnapshot()) return;

  const std::optional<Tick> before = writer_.acknowledged();
  const Tick tick = unwrap(pulse.getSnapshotTick(), now);
  if (tick < first_written_) throw BadMessage{"an acknowledgement of a snapshot never sent"};
  if (!writer_.acknowledge(tick)) return;
  std::shift_right(acknowledgements_.begin(), acknowledgements_.end(), 1);
  const Tick held = schedule_.rate.whole_ticks(pulse.getHeldMs() * 1ms);
  acknowledgements_.front() = {last_command - held, tick};
  max_ack_age_.add(arrived, now + 1 - before.value_or(tick));
  if (pulse.getHeldMs() == held_ms_overflow) return;

  const Time sent = schedule_.time_of(tick);
  const Duration round_trip = std::max<Duration>(arrived - sent - pulse.getHeldMs() * 1ms, 0ms);
  round_trip_ = round_trip_ ? *round_trip_ + (round_trip - *round_trip_) / 16 : round_trip;
  congestion_.on_round_trip(arrived, sent, round_trip);
}

bool SnapshotStream::ready(Tick now) const {
  const TickRate rate = schedule_.rate;
  const auto [count, oldest_age] = writer_.in_flight(now);
  return !congestion_.overdue(count, rate.span(oldest_age)) ||
         rate.span(now - last_written_) >= overdue_interval;
}

Duration SnapshotStream::min_resend_delay(Tick now) const {
  if (!writer_.acknowledged()) return {};
  return std::min(schedule_.rate.span(now + 1 - *writer_.acknowledged()), max_resend_hold);
}

void SnapshotStream::write(const ReplicatedState& state, const Recipient& recipient,
                           const Traffic& traffic, Time now, wire::Snapshot::Builder snapshot) {
  if (first_written_ == 0) first_written_ = state.tick;
  last_written_ = state.tick;
  congestion_.record_snapshot_size(
      writer_.write(state, recipient, congestion_.budget_bytes(), snapshot));

  if (echo_) {
    snapshot.setEchoMs(static_cast<std::uint16_t>(echo_->clock_ms + (now - echo_->arrived) / 1ms));
    echo_.reset();
  }
  if (state.tick >= next_traffic_report_) {
    next_traffic_report_ = state.tick + schedule_.rate.per_second() / traffic_reports_per_second;
    auto report = snapshot.initTraffic();
    report.setSent(static_cast<std::uint16_t>(traffic.datagrams_sent));
    report.setReceived(static_cast<std::uint16_t>(traffic.datagrams_received));
  }
}

Tick SnapshotStream::newest_snapshot_at(CommandNumber command) const {
  for (const auto& [first_command, snapshot] : acknowledgements_) {
    if (first_command <= command) return snapshot;
  }
  return 0;
}

Tick SnapshotStream::max_plausible_lag() const {
  return max_ack_age_.best() + schedule_.rate.whole_ticks(lag_margin);
}

}  // namespace tickwire
