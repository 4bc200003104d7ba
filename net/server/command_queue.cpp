#include "net/server/command_queue.hpp"

#include <algorithm>
#include <cassert>

namespace tickwire {
namespace {

constexpr int step_cost = 1000;
// A clock may run a thousandth fast. Anything faster gains nothing.
constexpr int earned_per_tick = 1001;
constexpr int max_steps_per_tick = 4;
constexpr int patience_seconds = 2;
constexpr int max_depth_seconds = 8;

}  // namespace

CommandQueue::CommandQueue(TickRate rate)
    : second_{rate.per_second()}, bank_{second_ * step_cost} {}

void CommandQueue::push(const Command& command, Tick now) {
  assert(command.number == wanted());
  if (depth() >= max_depth_seconds * second_) throw BadMessage{"a flood of commands"};
  commands_.push_back({command, now});
}

CommandQueue::Turn CommandQueue::take_turn() {
  commands_.erase(commands_.begin(), commands_.begin() + static_cast<std::ptrdiff_t>(taken_));
  taken_ = 0;
  bank_ = std::max(bank_, std::min(bank_ + earned_per_tick, second_ * step_cost));

  if (depth() == 0) {
    surplus(0);
    // Counted down only by commands, so a trickle of them cannot hold a player in the air.
    const bool given_up = starvation_ == second_;
    if (!given_up) ++starvation_;
    return {.starved = true, .neutral_step = given_up};
  }

  // The wait for the first command was the way here, and no outage.
  if (last_done_ == 0) starvation_ = 0;

  Turn turn{.first_skipped = last_done_ + 1, .skipped = overflow()};
  pass(turn.skipped);

  const int steps = std::min({1 + surplus(depth() - 1), max_steps_per_tick, banked_ticks()});
  turn.apply = std::span{commands_}.subspan(taken_, steps);
  pass(steps);
  bank_ -= steps * step_cost;
  owed_ = std::max(0, owed_ - (steps - 1));
  starvation_ = std::max(0, starvation_ - steps);
  return turn;
}

void CommandQueue::credit(Tick ticks) {
  // A client pauses soon after a second, so more could never be spent honestly.
  const Tick most = Tick{3} * second_ * step_cost;
  bank_ = static_cast<int>(std::min(bank_ + ticks * step_cost, most));
}

int CommandQueue::banked_ticks() const {
  return bank_ / step_cost;
}

// How many of the oldest commands to skip, because the bank will never pay for them.
int CommandQueue::overflow() {
  const int unaffordable = std::min(owed_, depth() - 1) - (banked_ticks() - 1);
  unaffordable_ticks_ = unaffordable > 0 ? unaffordable_ticks_ + 1 : 0;

  int skipped = std::max(0, depth() - banked_ticks() - second_ / 2);
  if (unaffordable_ticks_ >= patience_seconds * second_) {
    skipped = std::max(skipped, unaffordable);
    unaffordable_ticks_ = 0;
  }
  owed_ = std::max(0, owed_ - skipped);
  return skipped;
}

// How many extra commands are worth applying. Catching up sooner would only starve the queue again,
// and the player would stutter for everyone else.
int CommandQueue::surplus(int spare) {
  least_spare_ = spare_ticks_ == 0 ? spare : std::min(least_spare_, spare);
  spare_ticks_ = spare > 0 ? spare_ticks_ + 1 : 0;
  if (spare_ticks_ >= patience_seconds * second_) {
    owed_ = std::max(owed_, least_spare_);
    spare_ticks_ = 0;
  }

  const int most_spare = second_ / 10;
  owed_ = std::min(std::max(owed_, spare - most_spare), spare);
  return owed_;
}

void CommandQueue::pass(int count) {
  taken_ += count;
  last_done_ += count;
}

}  // namespace tickwire
