#include "client/session/playback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "world/shared/match.hpp"
#include "world/shared/text.hpp"

namespace client {
namespace {

using namespace std::chrono_literals;

/// A stalled window, such as one that is being dragged, skips no more than this.
constexpr float max_frame_seconds = 0.5F;
/// While playing, a jump backwards passes over a mark that the last jump has only just reached.
constexpr tickwire::Duration repeat_jump_time = 1s;

}  // namespace

template <typename Move>
void Playback::move_or_pause(const Move& move) {
  try {
    move();
    stopped_by_damage_ = false;
  } catch (const tickwire::UsageError& error) {
    damage_ = cubes::clean_text(error.what());
    paused_ = stopped_by_damage_ = true;
  }
}

void Playback::play(float seconds) {
  if (paused_) return;

  const std::chrono::duration<double> elapsed{std::min(seconds, max_frame_seconds) * speed()};
  move_or_pause([&] { replay_.advance(std::chrono::round<Duration>(elapsed)); });
  if (position() == length()) paused_ = true;
}

void Playback::toggle_pause() {
  paused_ = !paused_;
  if (!paused_ && position() == length()) seek({});
}

void Playback::change_speed(int steps) {
  speed_index_ = std::clamp(speed_index_ + steps, 0, int{speeds.size()} - 1);
}

void Playback::step(int frames) {
  paused_ = true;
  jumped_ |= frames < 0;
  move_or_pause([&] { replay_.step(frames); });
}

void Playback::seek(Duration to) {
  to = std::clamp(to, {}, length());
  if (to == position()) return;

  jumped_ = true;
  move_or_pause([&] { replay_.seek(to); });

  // Nothing can be shown between damage and the next keyframe, so look for that further on.
  for (Duration further = 2s; stopped_by_damage_ && to > position() && to < length();
       further *= 2) {
    to = std::min(to + further, length());
    move_or_pause([&] { replay_.seek(to); });
  }
}

const tickwire::ReplayMark* Playback::jump_to_mark(int direction) {
  const Duration here = position() + mark_lead;
  const Duration just_played =
      paused_ ? 0s : repeat_jump_time * std::max(static_cast<int>(speed()), 1);
  const auto marks = direction < 0 ? marks_between({}, here - just_played)
                                   : marks_between(here + Duration{1}, Duration::max());
  if (marks.empty()) return nullptr;

  const tickwire::ReplayMark& mark = direction < 0 ? marks.back() : marks.front();
  seek(mark.position - mark_lead);
  return stopped_by_damage_ || position() > mark.position ? nullptr : &mark;
}

std::span<const tickwire::ReplayMark> Playback::marks_between(Duration from, Duration to) const {
  const auto first_at = [&](Duration at) {
    return std::ranges::lower_bound(replay_.marks(), at, {}, &tickwire::ReplayMark::position);
  };
  return {first_at(from), first_at(std::max(from, to))};
}

std::string text_of(const tickwire::ReplayMark& mark) {
  return format_position(mark.position) + "  " + cubes::clean_text(mark.text);
}

std::string format_position(tickwire::Duration position) {
  const auto seconds = position / 1s;
  if (position < 1h) return cubes::format_clock(static_cast<int>(seconds));
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace client
