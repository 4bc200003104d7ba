#include "net/lab/simulated_client.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tickwire::lab {
namespace {

using namespace std::chrono_literals;

// The server waits this long for a command before it moves the player without one.
constexpr Duration outage_threshold = 1s;
// Time after an outage for the server's correction to arrive, and for queued commands to drain.
constexpr Duration outage_recovery_time = 3s;
constexpr Duration freeze_poll_interval = 100ms;
// Time must pass even if a client always claims to have work.
constexpr Duration min_update_interval = 10us;

}  // namespace

void CommandTracker::command_applied(EntityId player, CommandNumber number) {
  clients_.at(player)->on_command_resolved(number, true);
}

void CommandTracker::command_skipped(EntityId player, CommandNumber number) {
  clients_.at(player)->on_command_resolved(number, false);
}

void CommandTracker::starved(EntityId player) {
  clients_.at(player)->starved();
}

SimulatedClient::SimulatedClient(Recorder& recorder, std::size_t group, int index,
                                 const Setup& setup)
    : LabClient{recorder, group, index},
      machine_{setup.machine},
      host_{setup.host},
      tracker_{setup.tracker},
      link_{setup.link},
      next_frame_{setup.first_frame},
      up_{.last_success = setup.first_frame},
      down_{.last_success = setup.first_frame} {}

Duration SimulatedClient::run_once() {
  if (now() < frozen_until_) return std::min(frozen_until_, now() + freeze_poll_interval);

  detect_outage(down_, machine_.down());
  update();
  detect_outage(up_, machine_.up());
  if (finished()) return {};
  check_connect_rate();

  if (now() >= next_frame_) {
    if (const InterpolationStats* interpolation = draw_frame()) measure_age(*interpolation);
    next_frame_ += frame_interval * ((now() - next_frame_) / frame_interval + 1);
  }
  const Duration next_update = machine_.true_time(client().next_update());
  return std::min(next_frame_, std::max(next_update, now() + min_update_interval));
}

void SimulatedClient::set_link(const TwoWayLink& link) {
  link_ = link;
  machine_.set_link(link);
}

void SimulatedClient::hold(Duration until, LinkDirections directions) {
  machine_.hold_until(until, directions);
  record_outage(until - now(), until);
}

void SimulatedClient::freeze(Duration until) {
  frozen_until_ = std::max(frozen_until_, until);
}

void SimulatedClient::heal() {
  frozen_until_ = {};
  machine_.end_blackout();
  machine_.hold_until(now(), LinkDirections::both);
  set_link({});
}

void SimulatedClient::record_link_stats() {
  const auto record = [this](DirectionStats& direction, LinkCounts counts, Count sent,
                             Count dropped) {
    add(sent, counts.sent - direction.recorded.sent);
    add(dropped, counts.dropped - direction.recorded.dropped);
    direction.recorded = counts;
  };
  record(up_, machine_.up(), Count::sent_up, Count::dropped_up);
  record(down_, machine_.down(), Count::sent_down, Count::dropped_down);
}

void SimulatedClient::record_unfinished_waits() {
  LabClient::record_unfinished_waits();
  if (!connected() || !joined() || leaving()) return;

  for (const Duration made : pending_commands_) add(Spread::command_delay_ms, in_ms(now() - made));
  for (const auto& [direction, counts] :
       {std::pair{up_, machine_.up()}, {down_, machine_.down()}}) {
    const bool dead = counts.dropped - direction.at_last_success.dropped ==
                      counts.sent - direction.at_last_success.sent;
    if (dead && counts.sent > direction.at_last_success.sent) {
      record_outage(now() - direction.last_success, now());
    }
  }
}

void SimulatedClient::check_connect_rate() {
  for (; connect_attempts_ < client().connect_attempts(); ++connect_attempts_) {
    if (!connect_limit_.allow(Time{now()})) violation("a client tried to connect too often");
  }
}

void SimulatedClient::command_made(CommandNumber number) {
  LabClient::command_made(number);
  if (number == 1) tracker_.register_client(client().id(0), *this);
  if (!metrics().run_ended()) last_in_run_ = number;
  pending_commands_.push_back(now());
  if (number != last_resolved_ + std::ssize(pending_commands_)) {
    violation("a client did not number its commands consecutively");
  }
}

void SimulatedClient::on_command_resolved(CommandNumber number, bool applied) {
  if (number <= last_resolved_)
    return violation("the server processed a command twice, or out of order");
  if (number > last_resolved_ + std::ssize(pending_commands_)) {
    return violation("the server processed a command that the client never made");
  }
  if (number > last_resolved_ + 1) violation("the server skipped a command without counting it");

  const Duration made = pending_commands_[number - last_resolved_ - 1];
  pending_commands_.erase(pending_commands_.begin(),
                          pending_commands_.begin() + (number - last_resolved_));
  last_resolved_ = number;

  if (number <= last_in_run_) add(applied ? Count::commands_applied : Count::commands_skipped);
  if (!applied || metrics().run_ended()) return;
  add(Spread::command_delay_ms, in_ms(now() - made));
  if (const Tick tick = tracker_.server().tick(); std::exchange(last_applied_tick_, tick) != tick) {
    add(Count::player_ticks);
  }
}

void SimulatedClient::starved() {
  if (metrics().run_ended() || leaving()) return;
  add(Count::player_ticks);
  add(Count::starved_ticks);
}

void SimulatedClient::corrected(double size) {
  LabClient::corrected(size);

  const bool cut_off = now() - up_.last_success > outage_threshold &&
                       machine_.up().dropped > up_.at_last_success.dropped;
  if (cut_off || (last_outage_end_ && now() - *last_outage_end_ <= outage_recovery_time)) {
    add(Count::corrections_after_outage);
  }
}

// Uses the network's counters, not the netcode's, so that a netcode bug cannot pass as an outage.
void SimulatedClient::detect_outage(DirectionStats& direction, LinkCounts counts) {
  const LinkCounts before = direction.at_last_success;
  if (counts.sent - counts.dropped <= before.sent - before.dropped) return;

  if (counts.dropped > before.dropped && joined())
    record_outage(now() - direction.last_success, now());
  direction.at_last_success = counts;
  direction.last_success = now();
}

void SimulatedClient::record_outage(Duration length, Duration end) {
  if (length <= outage_threshold) return;

  // Both directions of one blackout are one outage.
  const bool is_new = !last_outage_end_ || *last_outage_end_ <= end - length;
  if (is_new && !metrics().run_ended()) add(Count::outages);
  add(Spread::outage_ms, in_ms(length));
  last_outage_end_ = std::max(end, last_outage_end_.value_or(end));
}

void SimulatedClient::measure_age(const InterpolationStats& interpolation) {
  const auto age_ms = [this](Tick tick) {
    return in_ms(host_.now() - tracker_.server().time_of(tick));
  };

  if (interpolation.blending > 0) {
    const double tick = std::floor(interpolation.shown_tick);
    const double age =
        std::lerp(age_ms(static_cast<Tick>(tick)), age_ms(static_cast<Tick>(tick) + 1),
                  interpolation.shown_tick - tick);
    if (age < 0) violation("a client interpolated to a time that the server had not reached");
    add(Spread::view_age_ms, age, interpolation.blending);
  }
  for (const Tick newest : interpolation.stalled_at) add(Spread::view_age_ms, age_ms(newest));
}

}  // namespace tickwire::lab
