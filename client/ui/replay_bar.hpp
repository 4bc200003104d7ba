// The bar at the bottom of the replay viewer: the seek bar with its marks, and the buttons.
#pragma once

#include <optional>
#include <string>

#include "client/session/playback.hpp"
#include "client/settings/watch_keys.hpp"

namespace client {

class ReplayBar {
 public:
  /// In pixels, with its margin.
  static float height();

  /// Seeks while the user holds the seek bar. Returns the command of a button that was clicked.
  std::optional<WatchCommand> draw(Playback& playback, const Bindings& keys);
  /// Shows for a moment which mark a jump has gone to, or that there was none.
  void announce(const tickwire::ReplayMark* mark);

  [[nodiscard]] bool is_dragging() const { return dragging_; }

 private:
  void draw_seek_bar(Playback& playback);
  void draw_notices(const Playback& playback) const;

  bool dragging_ = false;
  std::string announcement_;
  double announced_until_ = 0;
};

std::string cut_short_text(const Playback& playback);
/// Such as "2×" or "1/4×".
std::string format_speed(double speed);

}  // namespace client
