// The chat box at the bottom left, and the banners near the top of the screen.
#pragma once

#include <optional>
#include <string>

#include "client/session/world_view.hpp"

namespace client {

class ChatBox {
 public:
  [[nodiscard]] bool typing() const { return typing_; }
  void open();
  void close();
  /// Makes the next `draw` return the typed line, unless the line is too long to send.
  void submit() { submitted_ = true; }
  /// Switches which local player sends the current line.
  void change_speaker() { partner_speaks_ = !partner_speaks_; }

  /// While closed, shows the latest lines for a while. While open, shows the whole history.
  std::optional<cubes::Request> draw(const WorldView& view, float width, float now);

 private:
  void draw_history(const ChatLog& log) const;

  bool typing_ = false;
  bool opening_ = false;
  int open_count_ = 0;
  bool submitted_ = false;
  bool partner_speaks_ = false;
  std::string line_;
};

/// The lines that have not faded yet, `bottom_margin` pixels higher than usual.
void draw_latest_chat(const ChatLog& log, float width, float now, float bottom_margin = 0);

/// Announces joins, leaves and mission events, for a few seconds each.
void draw_banners(const ChatLog& log, float now);

}  // namespace client
