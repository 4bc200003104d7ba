// The commands that the client has made and the server has not yet processed.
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

  /// The command's number must be `last_made() + 1`.
  void add(const Command& command) {
    commands_.push_back(command);
    last_made_ = command.number;
  }

  /// Takes the server's progress from a snapshot. Throws BadMessage if the numbers are impossible.
  void confirm(std::uint32_t last_processed, int queued) {
    const CommandNumber done = unwrap(last_processed, last_processed_);
    if (done < last_processed_ || done + queued > last_made_) {
      throw BadMessage{"an acknowledgement of a command never sent"};
    }
    last_processed_ = done;
    last_acknowledged_ = done + queued;
    commands_.erase(commands_.begin(), commands_.end() - (last_made_ - std::min(done, last_sent_)));
  }

  /// The commands that the server has not processed, which prediction replays.
  [[nodiscard]] std::span<const Command> pending() const { return after(last_processed_); }
  /// The commands that the server is not known to have received, which each pulse repeats.
  [[nodiscard]] std::span<const Command> unacknowledged() const {
    return after(last_acknowledged_);
  }
  /// The commands not yet sent on the reliable channel.
  [[nodiscard]] std::span<const Command> unsent() const { return after(last_sent_); }

  void mark_sent(std::size_t count) { last_sent_ += static_cast<CommandNumber>(count); }
  /// Makes a new connection resend every pending command.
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
