// A game's shared physics as the compiled cores see it, with its types erased.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tickwire/detail/records.hpp"

namespace tickwire::detail {

inline constexpr std::size_t max_body_words = 8;
inline constexpr std::size_t max_controls_words = 2;

/// Words past the game's record are zero.
using BodyWords = std::array<Word, max_body_words>;
using ControlsWords = std::array<Word, max_controls_words>;

struct BodyRow {
  EntityId id{};
  BodyWords body{};
  /// Set for a player.
  std::optional<ControlsWords> controls{};

  friend bool operator==(const BodyRow&, const BodyRow&) = default;
};

/// In order of id.
using BodyRows = std::vector<BodyRow>;

struct BodySpawn {
  EntityId player{};
  BodyWords body{};

  friend bool operator==(const BodySpawn&, const BodySpawn&) = default;
};

/// The game's functions that need no map. Sizes are in words.
struct PhysicsInfo {
  std::size_t body_words = 0;
  std::size_t controls_words = 0;
  int predicted_spawns = 0;

  std::optional<BodyWords> (*body_of)(Words player) = nullptr;
  void (*set_body)(std::span<Word> player, const BodyWords& body) = nullptr;
  std::int32_t (*range)(const BodyWords& body) = nullptr;
  ControlsWords (*controls)(Words input) = nullptr;
  ControlsWords (*merge)(const ControlsWords& earlier, const ControlsWords& later) = nullptr;
  ControlsWords (*guess)(const ControlsWords& last, int ticks) = nullptr;
  /// False for a warp, and for a difference within the game's tolerance.
  bool (*is_correction)(const BodyWords& predicted, const BodyWords& actual) = nullptr;
};

}  // namespace tickwire::detail
