// Decides, each server tick, how many of a client's commands to apply.
//
// No command is ever guessed, so loss causes no correction. An empty queue waits, which deepens it
// just enough for the link's jitter, and depth that goes unused is given back.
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
  /// What one tick does: first the skipping, then the applying.
  struct TickPlan {
    CommandNumber first_skipped = 0;
    int skipped = 0;
    /// Valid until the queue is next used.
    std::span<const QueuedCommand> apply;
    bool starved = false;
    /// Starved for so long that the players step with nothing pressed.
    bool neutral_step = false;
  };

  explicit CommandQueue(TickRate rate);

  /// The number that `push` takes next.
  [[nodiscard]] CommandNumber next_expected() const { return last_processed_ + depth() + 1; }
  /// The last command applied or skipped.
  [[nodiscard]] CommandNumber last_processed() const { return last_processed_; }
  [[nodiscard]] int depth() const { return static_cast<int>(commands_.size() - consumed_); }

  /// Throws BadMessage when it holds far more than any client may have unacknowledged.
  void push(const Command& command, Tick now);

  TickPlan plan_tick();

  /// For ticks that the server itself left out.
  void credit_dropped_ticks(Tick ticks);

 private:
  [[nodiscard]] int affordable_commands() const;
  int count_to_skip();
  int update_surplus(int spare);
  void consume(int count);

  int ticks_per_second_;
  std::vector<QueuedCommand> commands_;
  /// How many at the front are done, and go when the queue is next used.
  std::size_t consumed_ = 0;
  CommandNumber last_processed_ = 0;

  /// In thousandths of a step.
  int tokens_;
  int starved_ticks_ = 0;
  /// For how long some commands have sat spare, and the fewest that did.
  int spare_ticks_ = 0;
  int min_spare_ = 0;
  /// Commands found to be surplus and not yet worked off, and for how long that was unaffordable.
  int surplus_ = 0;
  int unaffordable_ticks_ = 0;
};

}  // namespace tickwire
