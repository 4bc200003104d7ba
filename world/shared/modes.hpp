// The game modes, and the feature level that a client needs for each.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cubes {

/// What this build understands. Clients send it in Hello, and servers in Map. proto/cubes.capnp
/// lists the levels.
inline constexpr int current_feature_level = 1;

enum class Mode : std::uint8_t { coop, sandbox, arena, ball };

struct ModeInfo {
  Mode mode = Mode::coop;
  std::string_view name;
  /// A few words for --help and menus.
  std::string_view summary;
  /// The lowest level of a client that can play it.
  int feature_level = 0;
};

/// In the order of Mode.
inline constexpr auto modes = std::to_array<ModeInfo>({
    {Mode::coop, "coop", "a mission against enemies", 0},
    {Mode::sandbox, "sandbox", "free play with no enemies", 0},
    {Mode::arena, "arena", "matches against other players", 1},
    {Mode::ball, "ball", "football between two teams", 1},
});

constexpr bool has_matches(Mode mode) {
  return mode == Mode::arena || mode == Mode::ball;
}

constexpr const ModeInfo& info_of(Mode mode) {
  return modes.at(static_cast<std::size_t>(mode));
}

constexpr std::string_view name_of(Mode mode) {
  return info_of(mode).name;
}

/// `name` must be in lower case. Empty if no mode has that name.
std::optional<Mode> find_mode(std::string_view name);
std::vector<std::string> mode_names();
/// For --help: "coop is a mission against enemies; sandbox is ...".
std::string describe_modes();

}  // namespace cubes
