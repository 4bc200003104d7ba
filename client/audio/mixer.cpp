#include "client/audio/mixer.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "client/scene/camera.hpp"
#include "client/scene/units.hpp"

namespace client {
namespace {

/// In tiles. A nearer sound is at full volume, and moves towards the middle.
constexpr float near_distance = 3;
/// Even a sound at one side is heard a little in the other ear.
constexpr float max_pan = 0.8F;

glm::vec2 gains_for(const SoundListener& listener, glm::vec3 at) {
  const glm::vec3 offset = at - listener.at;
  const float distance = std::max(glm::length(offset), near_distance);
  if (distance >= hearing_range) return {};

  const float loudness = std::sqrt(near_distance / distance) * (hearing_range - distance) /
                         (hearing_range - near_distance);
  const float pan = max_pan * glm::dot(offset, direction_of(listener.heading + pi / 2)) / distance;
  const float angle = (pan + 1) * pi / 4;
  return loudness * glm::vec2{std::cos(angle), std::sin(angle)};
}

}  // namespace

glm::vec2 stereo_gains(std::span<const SoundListener> listeners, int land, glm::vec3 at) {
  glm::vec2 loudest{};
  for (const SoundListener& listener : listeners) {
    const glm::vec2 gains = listener.land == land ? gains_for(listener, at) : glm::vec2{};
    if (glm::length(gains) > glm::length(loudest)) loudest = gains;
  }
  return loudest;
}

Mixer::Mixer() {
  for (int i = 0; i < sound_count; ++i) samples_.at(i) = synthesise(static_cast<Sound>(i));
}

void Mixer::play(Sound sound, glm::vec2 gains) {
  if (gains == glm::vec2{}) return;
  voices_.push_back({sound, gains});
  if (voices_.size() <= max_voices) return;

  voices_.erase(std::ranges::min_element(voices_, {}, [&](const Voice& voice) {
    return glm::length(voice.gains) * static_cast<float>(samples_of(voice).size() - voice.position);
  }));
}

void Mixer::mix(std::span<glm::vec2> frames) {
  std::ranges::fill(frames, glm::vec2{});
  for (Voice& voice : voices_) {
    const std::vector<float>& samples = samples_of(voice);
    const std::size_t count = std::min(frames.size(), samples.size() - voice.position);
    for (std::size_t i = 0; i < count; ++i) frames[i] += voice.gains * samples[voice.position + i];
    voice.position += count;
  }
  std::erase_if(voices_,
                [&](const Voice& voice) { return voice.position == samples_of(voice).size(); });

  // tanh keeps a crowd's sounds from clipping. The volume is squared, to match how loud it seems.
  for (glm::vec2& frame : frames) frame = glm::tanh(frame) * volume_ * volume_;
}

}  // namespace client
