// A command is one client tick's input. This file encodes and decodes batches of commands.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "net/base/limits.hpp"
#include "net/base/ticks.hpp"
#include "session.capnp.h"

namespace tickwire {

struct Command {
  CommandNumber number = 0;
  /// The server time that the client was showing when it made the command, for lag compensation.
  ViewTime view_time = 0;
  /// One Input for each seat. Words past the game's Input, and those of an empty seat, are zero.
  std::array<std::array<detail::Word, max_input_words>, max_seats> inputs{};

  friend bool operator==(const Command&, const Command&) = default;
};

/// `commands` must be consecutive and not empty.
void write_commands(std::span<const Command> commands, std::size_t input_words,
                    wire::Commands::Builder batch);

/// Replaces `out` with the batch's commands from number `next_expected` on, which drops duplicates.
/// Throws BadMessage if the batch is malformed or would leave a gap.
void read_commands(wire::Commands::Reader batch, std::size_t input_words,
                   CommandNumber next_expected, Tick now, std::vector<Command>& out);

}  // namespace tickwire
