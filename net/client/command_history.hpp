// The client's commands, from their making until the server is done with them.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "net/wire/command.hpp"

namespace tickwire {

class CommandHistory {
 public:
  [[nodiscard]] CommandNumber last_made() const { return last_made_; }
  [[nodiscard]] CommandNumber last_processed() const { return last_processed_; }

  /// Its number must follow `last_made`.
  void add(const Command& command) {
    commands_.push_back(command);
    last_made_ = command.number;
  }

  /// As a snapshot reports them. Throws BadMessage if that cannot be.
  void confirm(std::uint32_t last_processed, int queued) {
    const CommandNumber done = unwrap(last_processed, last_processed_);
    if (done < last_processed_ || done + queued > last_made_) {
      throw BadMessage{"an answer to a command never sent"};
    }
    last_processed_ = done;
    last_acknowledged_ = done + queued;
    commands_.erase(commands_.begin(), commands_.end() - (last_made_ - std::min(done, last_sent_)));
  }

  /// Those still to be replayed.
  [[nodiscard]] std::span<const Command> pending() const { return after(last_processed_); }
  /// Those worth a copy.
  [[nodiscard]] std::span<const Command> unacknowledged() const {
    return after(last_acknowledged_);
  }
  /// Those yet to go on the reliable channel.
  [[nodiscard]] std::span<const Command> unsent() const { return after(last_sent_); }

  void mark_sent(std::size_t count) { last_sent_ += static_cast<CommandNumber>(count); }
  /// For a new connection.
  void mark_unsent() { last_sent_ = last_processed_; }

 private:
  [[nodiscard]] std::span<const Command> after(CommandNumber number) const {
    return std::span{commands_}.last(last_made_ - number);
  }

  std::vector<Command> commands_;
  CommandNumber last_made_ = 0;
  CommandNumber last_sent_ = 0;
  CommandNumber last_acknowledged_ = 0;
  CommandNumber last_processed_ = 0;
};

}  // namespace tickwire
