// The network panel (F3). It graphs the connection's statistics, simulates a bad link, and switches
// prediction, interpolation, input copies and shared prediction on and off.
#pragma once

#include <string>
#include <vector>

#include "client/render/renderer.hpp"
#include "client/session/link_graphs.hpp"

namespace client {

class NetworkPanel {
 public:
  struct Requests {
    bool new_link = false;
    bool new_aids = false;
    bool capture = false;
  };

  explicit NetworkPanel(const tickwire::Link& start);

  bool open = false;
  LinkGraphs graphs;
  /// The simulated network conditions, applied to each direction.
  tickwire::Link link;
  tickwire::Aids aids;

  Requests draw(const tickwire::ClientStats& stats, bool has_ball,
                const SceneRenderer::Counts& drawn, const std::string& capture_key);
  [[nodiscard]] bool wants_keyboard() const { return open && typing_; }

 private:
  void draw_graphs(const tickwire::ClientStats& stats) const;
  void draw_link();
  void set_link_from(std::string_view netem_text);

  std::string netem_text_;
  std::string parse_error_;
  std::vector<std::string> link_notes_;
  bool typing_ = false;
};

}  // namespace client
