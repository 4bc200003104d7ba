// Converts between WorldChanges and the bits of a replay's frame. A keyframe is a frame that starts
// from an empty world. The tick, the placements and the marks are not part of a frame.
#pragma once

#include <array>
#include <vector>

#include "net/base/limits.hpp"
#include "net/replay/bit_stream.hpp"
#include "net/replay/record_array.hpp"
#include "net/replication/world_changes.hpp"

namespace tickwire {

/// In words.
struct RecordWidths {
  std::size_t entity = 0;
  std::size_t patch = 0;
  std::size_t status = 0;
};

inline RecordWidths widths_of(const detail::GameInfo& game) {
  return {game.entity_words, game.patch_words, game.status_words};
}

/// Holds the recent entities and Status, against which a frame is coded. A writer and a reader each
/// have one, and start a new one for a keyframe.
class FrameCoder {
 public:
  /// `widths` are those in the file.
  explicit FrameCoder(RecordWidths widths);

  void write(const WorldChanges& changes, BitWriter& out);
  /// Cuts each record to the `wanted` width, or pads it with zeros. After it has thrown BadMessage,
  /// the coder is of no further use.
  WorldChanges read(BitReader& in, RecordWidths wanted);

  /// Leaves the coder as a keyframe of the current state would, with no need to decode one.
  void skip_keyframe() { ++frame_; }

 private:
  using Record = std::array<detail::Word, max_entity_words>;

  /// If the entity changed in the previous frame, it is expected to change in the same way again.
  void predict(EntityId id, std::span<detail::Word> expected) const;
  void remember(EntityId id, detail::Words record);

  RecordWidths widths_;
  std::uint64_t frame_ = 0;
  RecordArray latest_;
  /// Each entity's record before its latest change, and the frame of that change.
  RecordArray earlier_;
  std::vector<std::uint64_t> changed_in_;
  std::vector<detail::Word> status_;
};

}  // namespace tickwire
