#include "net/server/command_queue.hpp"

#include <algorithm>
#include <cassert>

namespace tickwire {
namespace {

constexpr int tokens_per_command = 1000;
// Allows for a client clock that runs 0.1% fast. A faster clock gains nothing more.
constexpr int tokens_per_tick = 1001;
constexpr int max_commands_per_tick = 4;
constexpr int backlog_grace_seconds = 2;
constexpr int steady_grace_seconds = 10;
constexpr int max_depth_seconds = 8;

}  // namespace

CommandQueue::CommandQueue(TickRate rate)
    : ticks_per_second_{rate.per_second()}, tokens_{ticks_per_second_ * tokens_per_command} {}

void CommandQueue::push(const Command& command, Tick now) {
  assert(command.number == next_expected());
  if (depth() >= max_depth_seconds * ticks_per_second_) throw BadMessage{"a flood of commands"};
  commands_.push_back({command, now});
}

CommandQueue::TickPlan CommandQueue::plan_tick() {
  commands_.erase(commands_.begin(), commands_.begin() + static_cast<std::ptrdiff_t>(consumed_));
  consumed_ = 0;
  tokens_ = std::max(tokens_,
                     std::min(tokens_ + tokens_per_tick, ticks_per_second_ * tokens_per_command));

  if (depth() == 0) {
    update_surplus(0);
    // Each applied command lowers the count by only one, so a trickle of commands cannot hold a
    // player in mid-air.
    const bool starved_too_long = starved_ticks_ == ticks_per_second_;
    if (!starved_too_long) ++starved_ticks_;
    return {.starved = true, .neutral_step = starved_too_long};
  }

  // The wait for the first command was ordinary latency, not an outage.
  if (last_processed_ == 0) starved_ticks_ = 0;

  TickPlan plan{.first_skipped = last_processed_ + 1, .skipped = count_to_skip()};
  consume(plan.skipped);

  const int count =
      std::min({1 + update_surplus(depth() - 1), max_commands_per_tick, affordable_commands()});
  plan.apply = std::span{commands_}.subspan(consumed_, count);
  consume(count);
  tokens_ -= count * tokens_per_command;
  surplus_ = std::max(0, surplus_ - (count - 1));
  starved_ticks_ = std::max(0, starved_ticks_ - count);
  return plan;
}

void CommandQueue::credit_dropped_ticks(Tick ticks) {
  // A client stops making commands soon after a second with no answer, so it cannot need more.
  const Tick max_tokens = Tick{3} * ticks_per_second_ * tokens_per_command;
  tokens_ = static_cast<int>(std::min(tokens_ + ticks * tokens_per_command, max_tokens));
}

int CommandQueue::affordable_commands() const {
  return tokens_ / tokens_per_command;
}

// How many of the oldest commands to skip, because the token bucket will never allow them.
int CommandQueue::count_to_skip() {
  const int unaffordable = std::min(surplus_, depth() - 1) - (affordable_commands() - 1);
  unaffordable_ticks_ = unaffordable > 0 ? unaffordable_ticks_ + 1 : 0;

  int skipped = std::max(0, depth() - affordable_commands() - ticks_per_second_ / 2);
  if (unaffordable_ticks_ >= backlog_grace_seconds * ticks_per_second_) {
    skipped = std::max(skipped, unaffordable);
    unaffordable_ticks_ = 0;
  }
  surplus_ = std::max(0, surplus_ - skipped);
  return skipped;
}

// Returns how many extra commands to apply in order to drain the buffer: those that stayed spare
// for the whole grace period, or those beyond 100 ms of spare ones (200 ms if steady). Draining
// sooner would starve the queue again, and other players would see this player stutter.
int CommandQueue::update_surplus(int spare) {
  min_spare_ = spare_ticks_ == 0 ? spare : std::min(min_spare_, spare);
  spare_ticks_ = spare > 0 ? spare_ticks_ + 1 : 0;
  if (spare_ticks_ >=
      (steady_ ? steady_grace_seconds : backlog_grace_seconds) * ticks_per_second_) {
    surplus_ = std::max(surplus_, min_spare_);
    spare_ticks_ = 0;
  }

  const int max_spare = ticks_per_second_ / (steady_ ? 5 : 10);
  surplus_ = std::min(std::max(surplus_, spare - max_spare), spare);
  return surplus_;
}

void CommandQueue::consume(int count) {
  consumed_ += count;
  last_processed_ += count;
}

}  // namespace tickwire
