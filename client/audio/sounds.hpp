// The game's sounds. They are synthesised from tones and noise, so the game needs no sound files.
#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <vector>

namespace client {

inline constexpr int sample_rate = 48000;

enum class Sound {
  swing,
  shot,
  spit,
  hit,
  death,
  dig,
  pickup,
  gate,
  kick,
  goal,
  chat,
  countdown,
  round_won,
  round_lost
};
inline constexpr int sound_count = static_cast<int>(Sound::round_lost) + 1;

struct SoundCue {
  struct Place {
    int land = 0;
    glm::vec3 at{};
  };

  Sound sound{};
  /// Empty for a sound that comes from no place, such as the chat's.
  std::optional<Place> place;
};

/// Mono samples from -1 to 1.
std::vector<float> synthesise(Sound sound);

}  // namespace client
