#include "net/lab/simulated_client.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tickwire::lab {
namespace {

using namespace std::chrono_literals;

// The server waits this long for a command before it moves the player without one.
constexpr Duration shortest_outage = 1s;
// Time for the news of that to come back, and for the commands that had piled up to drain.
constexpr Duration outage_aftermath = 3s;
constexpr Duration thaw_check_period = 100ms;
// Time must pass even if a client always claims to have work.
constexpr Duration shortest_turn = 10us;

}  // namespace

void CommandTracker::command_applied(EntityId player, CommandNumber number) {
  clients_.at(player)->command_ended(number, true);
}

void CommandTracker::command_skipped(EntityId player, CommandNumber number) {
  clients_.at(player)->command_ended(number, false);
}

void CommandTracker::starved(EntityId player) {
  clients_.at(player)->starved();
}

SimulatedClient::SimulatedClient(Recorder& recorder, std::size_t group, int index,
                                 const Setting& setting)
    : Participant{recorder, group, index},
      machine_{setting.machine},
      host_{setting.host},
      watch_{setting.watch},
      link_{setting.link},
      next_frame_{setting.first_frame},
      up_{.last_success = setting.first_frame},
      down_{.last_success = setting.first_frame} {}

Duration SimulatedClient::serve() {
  if (now() < frozen_until_) return std::min(frozen_until_, now() + thaw_check_period);

  watch_flow(down_, machine_.down());
  update();
  watch_flow(up_, machine_.up());
  if (gone()) return {};
  watch_dials();

  if (now() >= next_frame_) {
    if (const InterpolationStats* health = draw_frame()) measure_age(*health);
    next_frame_ += frame_length * ((now() - next_frame_) / frame_length + 1);
  }
  const Duration next_update = machine_.true_time(client().next_update());
  return std::min(next_frame_, std::max(next_update, now() + shortest_turn));
}

void SimulatedClient::set_link(const TwoWayLink& link) {
  link_ = link;
  refresh_link();
}

void SimulatedClient::black_out(Duration until) {
  dark_until_ = std::max(dark_until_, until);
  refresh_link();
}

void SimulatedClient::refresh_link() {
  TwoWayLink link = link_;
  if (now() < dark_until_) {
    link.up.loss = link.down.loss = 1;
    link.up.bursts = link.down.bursts = std::nullopt;
  }
  machine_.set_link(link);
}

void SimulatedClient::hold(Duration until) {
  machine_.hold_until(until);
  note_outage(until - now(), until);
}

void SimulatedClient::freeze(Duration until) {
  frozen_until_ = std::max(frozen_until_, until);
}

void SimulatedClient::heal() {
  dark_until_ = frozen_until_ = {};
  machine_.hold_until(now());
  set_link({});
}

void SimulatedClient::take_link_readings() {
  const auto book = [this](Flow& flow, LinkCounts counts, Count sent, Count dropped) {
    add(sent, counts.sent - flow.booked.sent);
    add(dropped, counts.dropped - flow.booked.dropped);
    flow.booked = counts;
  };
  book(up_, machine_.up(), Count::sent_up, Count::dropped_up);
  book(down_, machine_.down(), Count::sent_down, Count::dropped_down);
}

void SimulatedClient::count_waits() {
  Participant::count_waits();
  if (!connected() || !joined() || leaving()) return;

  for (const Duration made : unanswered_) add(Spread::command_delay_ms, in_ms(now() - made));
  for (const auto& [flow, counts] : {std::pair{up_, machine_.up()}, {down_, machine_.down()}}) {
    const bool dead =
        counts.dropped - flow.at_last_success.dropped == counts.sent - flow.at_last_success.sent;
    if (dead && counts.sent > flow.at_last_success.sent) {
      note_outage(now() - flow.last_success, now());
    }
  }
}

void SimulatedClient::watch_dials() {
  for (; dials_ < client().dials(); ++dials_) {
    if (!dial_limit_.allow(Time{now()})) violation("a client dialled again and again");
  }
}

void SimulatedClient::command_made(CommandNumber number) {
  Participant::command_made(number);
  if (number == 1) watch_.introduce(client().id(0), *this);
  if (!metrics().closed()) last_in_run_ = number;
  unanswered_.push_back(now());
  if (number != last_ended_ + std::ssize(unanswered_)) {
    violation("a client did not number its commands one by one");
  }
}

void SimulatedClient::command_ended(CommandNumber number, bool applied) {
  if (number <= last_ended_) return violation("the server took a command twice, or out of order");
  if (number > last_ended_ + std::ssize(unanswered_)) {
    return violation("the server took a command that was never made");
  }
  if (number > last_ended_ + 1) violation("the server passed over a command without counting it");

  const Duration made = unanswered_[number - last_ended_ - 1];
  unanswered_.erase(unanswered_.begin(), unanswered_.begin() + (number - last_ended_));
  last_ended_ = number;

  if (number <= last_in_run_) add(applied ? Count::commands_applied : Count::commands_skipped);
  if (!applied || metrics().closed()) return;
  add(Spread::command_delay_ms, in_ms(now() - made));
  if (const Tick tick = watch_.server().tick(); std::exchange(last_fed_, tick) != tick) {
    add(Count::player_ticks);
  }
}

void SimulatedClient::starved() {
  if (metrics().closed() || leaving()) return;
  add(Count::player_ticks);
  add(Count::starved_ticks);
}

void SimulatedClient::corrected(double size) {
  Participant::corrected(size);

  const bool cut_off = now() - up_.last_success > shortest_outage &&
                       machine_.up().dropped > up_.at_last_success.dropped;
  if (cut_off || (last_outage_end_ && now() - *last_outage_end_ <= outage_aftermath)) {
    add(Count::corrections_after_outage);
  }
}

// Judged by the network's own counts, so that the netcode has no say in what excuses it.
void SimulatedClient::watch_flow(Flow& flow, LinkCounts counts) {
  const LinkCounts before = flow.at_last_success;
  if (counts.sent - counts.dropped <= before.sent - before.dropped) return;

  if (counts.dropped > before.dropped && joined()) note_outage(now() - flow.last_success, now());
  flow.at_last_success = counts;
  flow.last_success = now();
}

void SimulatedClient::note_outage(Duration length, Duration end) {
  if (length <= shortest_outage) return;

  // Both directions of one blackout are one outage.
  const bool is_new = !last_outage_end_ || *last_outage_end_ <= end - length;
  if (is_new && !metrics().closed()) add(Count::outages);
  add(Spread::outage_ms, in_ms(length));
  last_outage_end_ = std::max(end, last_outage_end_.value_or(end));
}

void SimulatedClient::measure_age(const InterpolationStats& health) {
  const auto age_ms = [this](Tick tick) {
    return in_ms(host_.now() - watch_.server().time_of(tick));
  };

  if (health.blending > 0) {
    const double tick = std::floor(health.shown_tick);
    const double age = std::lerp(age_ms(static_cast<Tick>(tick)),
                                 age_ms(static_cast<Tick>(tick) + 1), health.shown_tick - tick);
    if (age < 0) violation("a client blended towards a moment that the server had not reached");
    add(Spread::view_age_ms, age, health.blending);
  }
  for (const Tick newest : health.stalled_at) add(Spread::view_age_ms, age_ms(newest));
}

}  // namespace tickwire::lab
