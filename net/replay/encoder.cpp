#include "net/replay/encoder.hpp"

#include <algorithm>
#include <utility>

namespace tickwire {
namespace {

constexpr Tick min_keyframe_seconds = 5;

void write_marks(const WorldChanges& changes, BitWriter& out) {
  for (const WorldChanges::Mark& mark : changes.marks) {
    out.number(changes.tick);
    out.number(mark.kind);
    out.bytes(std::as_bytes(std::span{mark.text}));
  }
}

}  // namespace

ReplayEncoder::ReplayEncoder(RecordedGame game)
    : game_{std::move(game)}, world_{game_.widths}, coder_{game_.widths} {}

std::vector<std::byte> ReplayEncoder::encode(std::span<const SharedChanges> frames) {
  BitWriter frame_bits;
  BitWriter mark_bits;
  for (const SharedChanges& changes : frames) {
    if (begun_) {
      add_frame(*changes, frame_bits);
    } else {
      begin(*changes);
    }
    write_marks(*changes, mark_bits);
  }
  if (const auto body = frame_bits.take(); !body.empty()) add_chunk(ChunkKind::frames, body);
  if (const auto body = mark_bits.take(); !body.empty()) add_chunk(ChunkKind::marks, body);

  // Keyframes take a ninth of a small world's file. In a large world they may take half, so that a
  // seek reads no more than about twice the size of the world.
  const std::size_t spacing = std::min(8 * keyframe_bytes_, keyframe_bytes_ + (64 << 10));
  if (world_.tick - keyframe_tick_ >= min_keyframe_seconds * game_.tick_rate &&
      bytes_since_keyframe_ >= spacing) {
    add_keyframe();
  }
  return std::exchange(output_, {});
}

std::vector<std::byte> ReplayEncoder::finish() {
  if (begun_) add_chunk(ChunkKind::end, {});
  return std::exchange(output_, {});
}

void ReplayEncoder::begin(const WorldChanges& first) {
  begun_ = true;
  apply(first);
  first_messages_ = first.messages;

  append_signature(output_);
  add_chunk(ChunkKind::game, game_.encode());
  add_keyframe();
}

void ReplayEncoder::add_frame(const WorldChanges& changes, BitWriter& out) {
  out.number(changes.tick - world_.tick - 1);
  apply(changes);
  if (first_messages_.empty()) return coder_.write(changes, out);

  WorldChanges merged = changes;
  merged.messages = std::exchange(first_messages_, {});
  merged.messages.insert(merged.messages.end(), changes.messages.begin(), changes.messages.end());
  coder_.write(merged, out);
}

void ReplayEncoder::apply(const WorldChanges& changes) {
  if (changes.tick > UINT32_MAX) throw Error{"the game has lasted longer than a replay can"};
  try {
    world_.apply(changes);
  } catch (const BadMessage& excess) {
    throw Error{std::string{"the world has "} + excess.what()};
  }
  players_ = changes.players_joined;
}

void ReplayEncoder::add_keyframe() {
  BitWriter bits;
  coder_ = FrameCoder{game_.widths};
  coder_.write(world_.whole(), bits);
  const std::vector<std::byte> body = bits.take();
  add_chunk(ChunkKind::keyframe, body);

  keyframe_tick_ = world_.tick;
  keyframe_bytes_ = body.size();
  bytes_since_keyframe_ = 0;
}

void ReplayEncoder::add_chunk(ChunkKind kind, Bytes body) {
  const auto tick = static_cast<std::uint32_t>(world_.tick);
  append_chunk(output_, {.kind = kind, .tick = tick, .players = players_}, body);
  bytes_since_keyframe_ += sizeof(ChunkHeader) + body.size();
}

}  // namespace tickwire
