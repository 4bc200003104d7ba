// The user's settings, which are kept between runs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/settings/keys.hpp"
#include "world/shared/modes.hpp"

namespace client {

template <typename Number>
struct SettingRange {
  Number min;
  Number max;
};

/// How to start a game from the menu.
struct HostChoices {
  static constexpr SettingRange<int> bots_range{0, 15};
  /// How many may watch, if `spectators` is set.
  static constexpr int max_spectators = 16;

  cubes::Mode mode = cubes::Mode::coop;
  /// Only for the arena.
  bool teams = false;
  int bots = 0;
  bool save = false;
  bool spectators = false;
  bool record = false;

  friend bool operator==(const HostChoices&, const HostChoices&) = default;
};

struct UserSettings {
  static constexpr std::size_t max_recent = 5;
  static constexpr SettingRange<double> mouse_speed_range{0.2, 4};
  static constexpr SettingRange<double> ui_scale_range{0.5, 3};
  static constexpr SettingRange<int> frame_limit_range{10, 500};
  static constexpr SettingRange<int> window_size_range{320, 16384};
  static constexpr SettingRange<int> volume_range{0, 100};
  static constexpr SettingRange<int> player_range{1, tickwire::max_seats};

  std::string name;
  /// A hue. Empty to let the server pick.
  std::optional<std::uint8_t> colour;
  /// Empty for the first player's name with a number.
  std::string partner_name;
  std::optional<std::uint8_t> partner_colour;

  /// Addresses as they were typed, newest first.
  std::vector<std::string> recent;
  HostChoices host;

  double mouse_speed = 1;
  bool invert_mouse = false;

  int width = 1280;
  int height = 720;
  bool full_screen = false;
  bool vsync = true;
  bool smooth_edges = true;
  int frame_limit = 240;
  /// Multiplies the display's own scale.
  double ui_scale = 1;
  bool show_keys = true;

  /// In percent.
  int volume = 70;
  /// The player, 1 or 2, whom the first gamepad controls. A second gamepad controls the other.
  int first_gamepad_player = 1;

  Bindings keys;

  void remember_address(const std::string& address) {
    std::erase(recent, address);
    recent.insert(recent.begin(), address);
    recent.resize(std::min(recent.size(), max_recent));
  }

  friend bool operator==(const UserSettings&, const UserSettings&) = default;
};

}  // namespace client
