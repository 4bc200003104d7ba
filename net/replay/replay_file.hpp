// Reads the frames of a replay file, from any keyframe on. Everything here throws BadMessage for
// damage, and Error for other trouble. Both give only the cause.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "net/replay/chunks.hpp"
#include "net/replay/frame_coding.hpp"
#include "net/replay/recorded_game.hpp"
#include "tickwire/replay_mark.hpp"

namespace tickwire {

/// An open file, and what its chunk headers say. It reads no frame, so opening is quick.
class ReplayFile {
 public:
  ReplayFile(const std::filesystem::path& path, const detail::GameInfo& our_game);

  [[nodiscard]] Tick first_tick() const { return keyframes_.front().tick; }
  /// The last one at or before `tick`, which must not be before the first.
  [[nodiscard]] const Chunk& keyframe_for(Tick tick) const;

  ChunkReader chunks;
  RecordedGame game;
  Tick last_tick = 0;
  int total_players = 0;
  bool complete = false;
  std::vector<ReplayMark> marks;

 private:
  void index(const Chunk& chunk);
  void read_marks(const Chunk& chunk);

  std::vector<Chunk> keyframes_;
};

/// A place in a file's sequence of frames. It is of no further use once it has thrown.
class FrameCursor {
 public:
  /// Records come out with the `wanted` widths.
  FrameCursor(ReplayFile& file, const Chunk& keyframe, RecordWidths wanted);

  /// First the keyframe, then each later frame. Empty after the last.
  std::optional<WorldChanges> next();

 private:
  void load_frames();

  ReplayFile* file_;
  RecordWidths wanted_;
  FrameCoder coder_;
  Chunk chunk_;
  BitReader bits_;
  Tick tick_;
  bool at_keyframe_ = true;
};

}  // namespace tickwire
