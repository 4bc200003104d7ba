// Places sounds between the left and the right speaker, and adds up those that are playing.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "client/audio/sounds.hpp"

namespace client {

/// In tiles. Nothing further away is heard.
inline constexpr float hearing_range = 28;

/// A local player, who hears from the direction of their camera.
struct SoundListener {
  int land = 0;
  glm::vec3 at{};
  float heading = 0;
};

/// The left and right gains of a sound at `at`, for the listener who hears it loudest.
glm::vec2 stereo_gains(std::span<const SoundListener> listeners, int land, glm::vec3 at);

class Mixer {
 public:
  /// A further sound replaces the one with the least left to hear, if it is louder than that.
  static constexpr std::size_t max_voices = 32;

  Mixer();

  void play(Sound sound, glm::vec2 gains);
  /// From 0 to 1. It also applies to the sounds that are playing.
  void set_volume(float volume) { volume_ = volume; }
  /// Overwrites `frames`, each a left and a right sample, with the next part of the output.
  void mix(std::span<glm::vec2> frames);

 private:
  struct Voice {
    Sound sound{};
    glm::vec2 gains{};
    std::size_t position = 0;
  };

  [[nodiscard]] const std::vector<float>& samples_of(const Voice& voice) const {
    return samples_.at(static_cast<std::size_t>(voice.sound));
  }

  std::array<std::vector<float>, sound_count> samples_;
  std::vector<Voice> voices_;
  float volume_ = 1;
};

}  // namespace client
