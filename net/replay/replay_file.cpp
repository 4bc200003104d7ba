#include "net/replay/replay_file.hpp"

#include <algorithm>

#include "net/base/sanitize.hpp"
#include "net/base/ticks.hpp"
#include "net/replay/limits.hpp"

namespace tickwire {
namespace {

constexpr const char* out_of_order = "a chunk that is missing or out of order";

Chunk opening_chunk(ChunkReader& chunks, std::uint64_t offset, ChunkKind kind) {
  const std::optional<Chunk> chunk = chunks.chunk_at(offset);
  if (!chunk) throw Error{"it was cut short before its first frame"};
  if (chunk->kind != kind) throw BadMessage{out_of_order};
  return *chunk;
}

}  // namespace

ReplayFile::ReplayFile(const std::filesystem::path& path, const detail::GameInfo& our_game)
    : chunks{path} {
  const Chunk description = opening_chunk(chunks, first_chunk_offset, ChunkKind::game);
  game = RecordedGame::decode(chunks.body(description));
  game.check_playable_by(our_game);

  std::optional<Chunk> chunk = opening_chunk(chunks, description.end(), ChunkKind::keyframe);
  last_tick = chunk->tick;
  while (chunk) {
    index(*chunk);
    if (complete) break;
    chunk = chunks.chunk_at(chunk->end());
  }
}

const Chunk& ReplayFile::keyframe_for(Tick tick) const {
  return *std::prev(std::ranges::upper_bound(keyframes_, tick, {},
                                             [](const Chunk& chunk) { return Tick{chunk.tick}; }));
}

void ReplayFile::index(const Chunk& chunk) {
  const bool in_order =
      chunk.kind == ChunkKind::frames ? chunk.tick > last_tick : chunk.tick == last_tick;
  if (!in_order) throw BadMessage{out_of_order};
  last_tick = chunk.tick;
  total_players = static_cast<int>(std::min<std::uint32_t>(chunk.players, INT32_MAX));

  if (chunk.kind == ChunkKind::keyframe && keyframes_.size() < max_indexed_keyframes) {
    keyframes_.push_back(chunk);
  }
  if (chunk.kind == ChunkKind::marks) read_marks(chunk);
  complete = chunk.kind == ChunkKind::end;
}

void ReplayFile::read_marks(const Chunk& chunk) {
  for (BitReader in{chunks.body(chunk)}; !in.at_end() && marks.size() < max_replay_marks;) {
    const Tick tick = in.number(chunk.tick);
    const Duration position = TickRate{game.tick_rate}.span(tick - first_tick());
    if (tick < first_tick() || (!marks.empty() && position < marks.back().position)) {
      throw BadMessage{"a mark out of order"};
    }
    const auto kind = static_cast<std::uint8_t>(in.number(UINT8_MAX));
    const Bytes text = in.bytes(max_mark_bytes);
    marks.push_back(
        {position, kind, sanitize_line({reinterpret_cast<const char*>(text.data()), text.size()})});
  }
}

FrameCursor::FrameCursor(ReplayFile& file, const Chunk& keyframe, RecordWidths wanted)
    : file_{&file},
      wanted_{wanted},
      coder_{file.game.widths},
      chunk_{keyframe},
      bits_{file.chunks.body(keyframe)},
      tick_{keyframe.tick} {}

std::optional<WorldChanges> FrameCursor::next() {
  if (!std::exchange(at_keyframe_, false)) {
    if (tick_ == file_->last_tick) return std::nullopt;
    if (tick_ == chunk_.tick) load_frames();
    tick_ += Tick{1} + bits_.number();
  }

  WorldChanges changes = coder_.read(bits_, wanted_);
  changes.tick = tick_;
  if (tick_ > chunk_.tick || bits_.at_end() != (tick_ == chunk_.tick)) {
    throw BadMessage{out_of_order};
  }
  return changes;
}

void FrameCursor::load_frames() {
  do {
    const std::optional<Chunk> chunk = file_->chunks.chunk_at(chunk_.end());
    if (!chunk || chunk->tick > file_->last_tick) throw Error{"it has changed since it was opened"};
    chunk_ = *chunk;
    // This verifies the checksum of a skipped chunk too, so playing a whole file finds any damage.
    bits_ = BitReader{file_->chunks.body(chunk_)};
    if (chunk_.kind == ChunkKind::keyframe) coder_.skip_keyframe();
  } while (chunk_.kind != ChunkKind::frames);
}

}  // namespace tickwire
