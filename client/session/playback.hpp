// Plays a replay file: pause, speed, stepping, seeking and the marks.
#pragma once

#include <array>
#include <chrono>
#include <filesystem>
#include <span>
#include <string>
#include <utility>

#include "tickwire/replay.hpp"
#include "world/shared/game.hpp"

namespace client {

class Playback {
 public:
  using Duration = tickwire::Duration;

  static constexpr std::array speeds{0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};
  /// A jump to a mark lands this much earlier, so that the user sees it happen.
  static constexpr Duration mark_lead = std::chrono::seconds{2};

  /// Throws tickwire::UsageError.
  explicit Playback(const std::filesystem::path& file) : replay_{file} {}

  /// Call once per frame. Pauses at the end.
  void play(float seconds);
  /// At the end, starts again from the beginning.
  void toggle_pause();
  /// Moves through `speeds`.
  void change_speed(int steps);
  /// Pauses, and moves by whole frames.
  void step(int frames);
  /// A forward seek into a damaged part goes on to where the file can be read again.
  void seek(Duration to);
  /// Jumps to the next mark, or with a negative direction to the previous. Returns that mark, or
  /// null if there is none or it is in a damaged part.
  const tickwire::ReplayMark* jump_to_mark(int direction);

  /// Whether time has jumped since the last call, so that what changed did not just happen.
  bool take_jump() { return std::exchange(jumped_, false); }

  [[nodiscard]] tickwire::Client<cubes::Cubes>& client() { return replay_.client(); }
  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] double speed() const { return speeds.at(speed_index_); }
  [[nodiscard]] Duration position() const { return replay_.position(); }
  [[nodiscard]] Duration length() const { return replay_.length(); }
  [[nodiscard]] bool complete() const { return replay_.complete(); }
  /// The marks from `from` up to, but not including, `to`.
  [[nodiscard]] std::span<const tickwire::ReplayMark> marks_between(Duration from,
                                                                    Duration to) const;
  /// The library's error, once a damaged part of the file has been reached. Otherwise empty.
  [[nodiscard]] const std::string& damage() const { return damage_; }
  /// Whether the latest attempt to move was the one that failed.
  [[nodiscard]] bool stopped_by_damage() const { return stopped_by_damage_; }

 private:
  template <typename Move>
  void move_or_pause(const Move& move);

  tickwire::Replay<cubes::Cubes> replay_;
  int speed_index_ = 3;
  bool paused_ = false;
  bool jumped_ = true;
  std::string damage_;
  bool stopped_by_damage_ = false;
};

/// One line that is safe to show.
std::string text_of(const tickwire::ReplayMark& mark);
/// Such as "4:05" or "1:04:05".
std::string format_position(tickwire::Duration position);

}  // namespace client
