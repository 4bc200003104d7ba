#include "net/replay/recorded_game.hpp"

#include <fmt/format.h>

#include "net/base/sanitize.hpp"
#include "net/replay/limits.hpp"
#include "net/wire/layout.hpp"

namespace tickwire {
namespace {

// Leaves out what may differ between builds: the rates, and the types that no replay holds.
Layout replay_layout(detail::GameInfo game) {
  using enum detail::Part;
  for (const detail::Part part : {input, player, hello, request, body, controls}) {
    game.schemas.at(static_cast<std::size_t>(part)) = nullptr;
  }
  game.tick_rate = 0;
  game.snapshot_rate = 0;
  return Layout{game};
}

}  // namespace

RecordedGame RecordedGame::of(const detail::GameInfo& game) {
  const Layout layout = replay_layout(game);
  return {.name = std::string{game.name},
          .tick_rate = game.tick_rate,
          .snapshot_rate = game.snapshot_rate,
          .widths = widths_of(game),
          .layout = {layout.bytes().begin(), layout.bytes().end()}};
}

RecordedGame RecordedGame::decode(std::vector<std::byte> body) {
  BitReader in{std::move(body)};
  RecordedGame game;
  const Bytes name = in.bytes(max_chunk_bytes);
  game.name.assign(reinterpret_cast<const char*>(name.data()), name.size());
  game.tick_rate = static_cast<int>(in.number(128));
  game.snapshot_rate = static_cast<int>(in.number(128));
  game.widths = {in.number(max_entity_words), in.number(max_patch_words),
                 in.number(max_status_words)};
  const Bytes layout = in.bytes(Layout::max_bytes);
  game.layout.assign(layout.begin(), layout.end());

  if (game.tick_rate < 10 || game.snapshot_rate < 5 || game.tick_rate % game.snapshot_rate != 0) {
    throw BadMessage{"an impossible tick rate"};
  }
  if (game.widths.entity == 0) throw BadMessage{"entities of no size"};
  return game;
}

std::vector<std::byte> RecordedGame::encode() const {
  BitWriter out;
  out.bytes(std::as_bytes(std::span{name}));
  out.number(tick_rate);
  out.number(snapshot_rate);
  out.number(widths.entity);
  out.number(widths.patch);
  out.number(widths.status);
  out.bytes(layout);
  return out.take();
}

void RecordedGame::check_playable_by(const detail::GameInfo& game) const {
  if (name != game.name) {
    throw Error{fmt::format("it is a replay of the game '{}', not of '{}'", sanitize_line(name, 64),
                            game.name)};
  }
  if (const auto how = replay_layout(game).difference(layout, "in this build", "in the replay")) {
    throw Error{"it is from another version of the game: " + *how};
  }
}

}  // namespace tickwire
