#include "net/wire/command.hpp"

#include <algorithm>

#include "net/wire/delta_words.hpp"

namespace tickwire {
namespace {

using detail::Word;

// A slip is how far a command's view time is from exactly one tick after the previous command's.
void write_view_slips(std::span<const Command> commands, wire::Commands::Builder batch) {
  const auto slip = [](const Command& before, const Command& after) {
    return static_cast<std::int32_t>(after.view_time - before.view_time - view_time_per_tick);
  };
  if (std::ranges::adjacent_find(commands, slip) == commands.end()) return;

  auto slips = batch.initViewSlips(commands.size() - 1);
  for (std::size_t i = 1; i < commands.size(); ++i) {
    slips.set(i - 1, slip(commands[i - 1], commands[i]));
  }
}

}  // namespace

void write_commands(std::span<const Command> commands, std::size_t input_words,
                    wire::Commands::Builder batch) {
  batch.setFirst(static_cast<std::uint32_t>(commands.front().number));
  batch.setCount(static_cast<std::uint16_t>(commands.size()));
  batch.setViewTime(static_cast<std::uint32_t>(commands.front().view_time));
  write_view_slips(commands, batch);

  for (int seat = 0; seat < max_seats; ++seat) {
    write_delta_words(
        commands.size(), input_words,
        [&](std::size_t row, std::size_t column) {
          const Word before = row == 0 ? 0 : commands[row - 1].inputs[seat][column];
          return commands[row].inputs[seat][column] ^ before;
        },
        [&](std::size_t size) {
          return seat == 0 ? batch.initInputs(size) : batch.initPartnerInputs(size);
        });
  }
}

void read_commands(wire::Commands::Reader batch, std::size_t input_words,
                   CommandNumber next_expected, Tick now, std::vector<Command>& out) {
  out.clear();
  const std::size_t count = batch.getCount();
  if (count == 0) return;
  if (count > max_commands_per_batch) throw BadMessage{"too many commands at once"};

  Command command{.number = unwrap(batch.getFirst(), next_expected)};
  if (command.number > next_expected) throw BadMessage{"commands that skip a number"};
  if (command.number + static_cast<CommandNumber>(count) <= next_expected) return;

  const auto slips = batch.getViewSlips();
  if (slips.size() != 0 && slips.size() != count - 1) throw BadMessage{"malformed view times"};
  const std::array inputs{DeltaWords{batch.getInputs(), count},
                          DeltaWords{batch.getPartnerInputs(), count}};

  command.view_time = unwrap(batch.getViewTime(), now * view_time_per_tick);
  for (std::size_t row = 0; row < count; ++row, ++command.number) {
    if (row > 0) {
      command.view_time += view_time_per_tick + (slips.size() == 0 ? 0 : slips[row - 1]);
    }
    for (int seat = 0; seat < max_seats; ++seat) {
      inputs[seat].apply(row, std::span{command.inputs[seat]}.first(input_words));
    }
    if (command.number >= next_expected) out.push_back(command);
  }
}

}  // namespace tickwire
