// What a replay says about the game that made it.
#pragma once

#include <string>
#include <vector>

#include "net/replay/frame_coding.hpp"

namespace tickwire {

struct RecordedGame {
  static RecordedGame of(const detail::GameInfo& game);
  /// Throws BadMessage.
  static RecordedGame decode(std::vector<std::byte> body);
  [[nodiscard]] std::vector<std::byte> encode() const;

  /// Throws Error, with the difference, if this build would misread the records.
  void check_playable_by(const detail::GameInfo& game) const;

  std::string name;
  int tick_rate = 0;
  int snapshot_rate = 0;
  RecordWidths widths;
  /// As `Layout::bytes` returns it.
  std::vector<std::byte> layout;
};

}  // namespace tickwire
