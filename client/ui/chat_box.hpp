// The chat at the bottom left.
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
  /// The next `draw` gives the line, unless it is too long to send.
  void submit() { submitted_ = true; }
  /// From one seat to the other, for this line.
  void change_speaker() { partner_speaks_ = !partner_speaks_; }

  /// Closed, it shows the latest lines for a while. Open, it shows them all.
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

/// Joins, leaves and mission events, for a few seconds each.
void draw_banners(const ChatLog& log, float now);

}  // namespace client
