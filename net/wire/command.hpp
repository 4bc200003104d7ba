// One client tick's input, and batches of them on the wire.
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
  /// What the client was showing when it made the command.
  ViewTime view_time = 0;
  /// Zero beyond the game's Input, and for an empty seat.
  std::array<std::array<detail::Word, max_input_words>, max_seats> inputs{};

  friend bool operator==(const Command&, const Command&) = default;
};

/// The commands must be consecutive, and at least one.
void write_commands(std::span<const Command> commands, std::size_t input_words,
                    wire::Commands::Builder batch);

/// Replaces `out` with the batch's commands from number `next_expected` on. Throws BadMessage if
/// the batch is malformed or would leave a gap.
void read_commands(wire::Commands::Reader batch, std::size_t input_words,
                   CommandNumber next_expected, Tick now, std::vector<Command>& out);

}  // namespace tickwire
