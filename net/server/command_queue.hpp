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
  struct Turn {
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
  [[nodiscard]] CommandNumber wanted() const { return last_done_ + depth() + 1; }
  /// The last command applied or skipped.
  [[nodiscard]] CommandNumber last_done() const { return last_done_; }
  [[nodiscard]] int depth() const { return static_cast<int>(commands_.size() - taken_); }

  /// Throws BadMessage when it holds far more than any client may have unacknowledged.
  void push(const Command& command, Tick now);

  Turn take_turn();

  /// For ticks that the server itself left out.
  void credit(Tick ticks);

 private:
  [[nodiscard]] int banked_ticks() const;
  int overflow();
  int surplus(int spare);
  void pass(int count);

  int second_;
  std::vector<QueuedCommand> commands_;
  /// How many at the front are done, and go when the queue is next used.
  std::size_t taken_ = 0;
  CommandNumber last_done_ = 0;

  /// In thousandths of a step.
  int bank_;
  int starvation_ = 0;
  /// For how long some commands have sat spare, and the fewest that did.
  int spare_ticks_ = 0;
  int least_spare_ = 0;
  /// Commands found to be surplus and not yet worked off, and for how long that was unaffordable.
  int owed_ = 0;
  int unaffordable_ticks_ = 0;
};

}  // namespace tickwire
