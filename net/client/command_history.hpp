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
  [[nodiscard]] CommandNumber last_done() const { return last_done_; }

  /// Its number must follow `last_made`.
  void add(const Command& command) {
    commands_.push_back(command);
    last_made_ = command.number;
  }

  /// As a snapshot reports them. Throws BadMessage if that cannot be.
  void confirm(std::uint32_t last_done, int queued) {
    const CommandNumber done = unwrap(last_done, last_done_);
    if (done < last_done_ || done + queued > last_made_) {
      throw BadMessage{"an answer to a command never sent"};
    }
    last_done_ = done;
    last_arrived_ = done + queued;
    commands_.erase(commands_.begin(), commands_.end() - (last_made_ - std::min(done, last_sent_)));
  }

  /// Those still to be replayed.
  [[nodiscard]] std::span<const Command> pending() const { return after(last_done_); }
  /// Those worth a copy.
  [[nodiscard]] std::span<const Command> not_arrived() const { return after(last_arrived_); }
  /// Those yet to go on the reliable channel.
  [[nodiscard]] std::span<const Command> unsent() const { return after(last_sent_); }

  void mark_sent(std::size_t count) { last_sent_ += static_cast<CommandNumber>(count); }
  /// For a new connection.
  void mark_unsent() { last_sent_ = last_done_; }

 private:
  [[nodiscard]] std::span<const Command> after(CommandNumber number) const {
    return std::span{commands_}.last(last_made_ - number);
  }

  std::vector<Command> commands_;
  CommandNumber last_made_ = 0;
  CommandNumber last_sent_ = 0;
  CommandNumber last_arrived_ = 0;
  CommandNumber last_done_ = 0;
};

}  // namespace tickwire
