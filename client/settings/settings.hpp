// What the window remembers between runs.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "client/settings/keys.hpp"

namespace client {

template <typename Number>
struct Range {
  Number least;
  Number most;
};

struct Settings {
  static constexpr std::size_t most_recent = 5;
  static constexpr Range<double> mouse_speeds{0.2, 4};
  static constexpr Range<double> ui_scales{0.5, 3};
  static constexpr Range<int> frame_limits{10, 500};
  static constexpr Range<int> window_sides{320, 16384};

  std::string name;
  /// Addresses as they were typed, newest first.
  std::vector<std::string> recent;
  bool host_sandbox = false;

  double mouse_speed = 1;
  bool invert_mouse = false;

  int width = 1280;
  int height = 720;
  bool full_screen = false;
  bool vsync = true;
  bool smooth_edges = true;
  int frame_limit = 240;
  /// On top of the display's own scale.
  double ui_scale = 1;
  bool show_keys = true;

  Bindings keys;

  void remember_address(const std::string& address) {
    std::erase(recent, address);
    recent.insert(recent.begin(), address);
    recent.resize(std::min(recent.size(), most_recent));
  }

  friend bool operator==(const Settings&, const Settings&) = default;
};

}  // namespace client
