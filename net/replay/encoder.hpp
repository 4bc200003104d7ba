// Turns a sequence of WorldChanges into the bytes of a replay file.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "net/replay/chunks.hpp"
#include "net/replay/frame_coding.hpp"
#include "net/replay/recorded_game.hpp"
#include "net/replay/world_state.hpp"

namespace tickwire {

using SharedChanges = std::shared_ptr<const WorldChanges>;

/// Each method returns whole chunks, to append to the file.
class ReplayEncoder {
 public:
  explicit ReplayEncoder(RecordedGame game);

  /// Throws Error if the world exceeds a replay's limits. The encoder is then of no further use.
  std::vector<std::byte> encode(std::span<const SharedChanges> frames);
  /// Marks the file as complete.
  std::vector<std::byte> finish();

 private:
  void begin(const WorldChanges& first);
  void add_frame(const WorldChanges& changes, BitWriter& out);
  void apply(const WorldChanges& changes);
  void add_keyframe();
  void add_chunk(ChunkKind kind, Bytes body);

  RecordedGame game_;
  WorldState world_;
  FrameCoder coder_;
  std::vector<std::byte> output_;
  bool begun_ = false;
  std::uint32_t players_ = 0;
  /// The first frame's messages, which go into the second, since a keyframe has none.
  std::vector<SharedPacket> first_messages_;

  Tick keyframe_tick_ = 0;
  std::size_t keyframe_bytes_ = 0;
  std::size_t bytes_since_keyframe_ = 0;
};

}  // namespace tickwire
