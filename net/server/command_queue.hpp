// The server's jitter buffer for one client's commands. Each tick it decides how many to apply, and
// a token bucket keeps a client with a fast clock from moving faster.
//
// A missing command is never guessed, so packet loss causes no correction. When the queue is empty
// the player waits, which deepens the buffer just enough for the link's jitter. Depth that stays
// unused is drained again.
#pragma once

#include <span>
#include <vector>

#include "net/wire/command.hpp"

namespace tickwire {

struct QueuedCommand {
  Command command;
  Tick arrived = 0;
};

class CommandQueue {
 public:
  /// What to do on one tick: skip the oldest commands, if any, and then apply the next ones.
  struct TickPlan {
    CommandNumber first_skipped = 0;
    int skipped = 0;
    /// Valid until the queue is next used.
    std::span<const QueuedCommand> apply;
    bool starved = false;
    /// The queue has been empty for so long that the players move with no input pressed.
    bool neutral_step = false;
  };

  explicit CommandQueue(TickRate rate);

  /// The number that the next pushed command must have.
  [[nodiscard]] CommandNumber next_expected() const { return last_processed_ + depth() + 1; }
  /// The last command applied or skipped.
  [[nodiscard]] CommandNumber last_processed() const { return last_processed_; }
  [[nodiscard]] int depth() const { return static_cast<int>(commands_.size() - consumed_); }

  /// Throws BadMessage if the queue holds far more than an honest client leaves unacknowledged.
  void push(const Command& command, Tick now);

  /// Call once per tick. Removes the returned commands from the queue.
  TickPlan plan_tick();
  /// The commands that the last plan skipped or applied, and those that are still queued.
  [[nodiscard]] std::span<const QueuedCommand> processed() const {
    return std::span{commands_}.first(consumed_);
  }
  [[nodiscard]] std::span<const QueuedCommand> queued() const {
    return std::span{commands_}.subspan(consumed_);
  }

  /// For a player with a shared body, whose every wait and every extra command causes a correction.
  /// The queue then stays deeper, to make those rare.
  void keep_steady(bool steady) { steady_ = steady; }

  /// Adds tokens for ticks that the server dropped in a stall, so that the client can catch up.
  void credit_dropped_ticks(Tick ticks);

 private:
  [[nodiscard]] int affordable_commands() const;
  int count_to_skip();
  int update_surplus(int spare);
  void consume(int count);

  int ticks_per_second_;
  std::vector<QueuedCommand> commands_;
  /// How many commands at the front are already processed. The next `plan_tick` erases them.
  std::size_t consumed_ = 0;
  CommandNumber last_processed_ = 0;

  /// The token bucket. It holds up to one second of commands, or more after a stall of the server.
  int tokens_;
  int starved_ticks_ = 0;
  /// A command is spare if it would still be queued after this tick's one command. These are the
  /// consecutive ticks with spare commands, and the fewest spare on any of those ticks.
  int spare_ticks_ = 0;
  int min_spare_ = 0;
  /// Spare commands still to be drained, and for how many ticks the tokens have been too few.
  int surplus_ = 0;
  int unaffordable_ticks_ = 0;
  bool steady_ = false;
};

}  // namespace tickwire
