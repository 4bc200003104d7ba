#include "client/audio/sounds.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "client/scene/units.hpp"

namespace client {
namespace {

enum class Timbre { soft, bright, noise };

struct Note {
  Timbre timbre;
  /// The pitch slides from one to the other. For noise, this is the cut-off of a low-pass filter.
  float from_hz;
  float to_hz;
  float seconds;
  float level;
  float start_seconds = 0;
  float attack_seconds = 0.003F;
};

std::vector<Note> melody(Timbre timbre, std::initializer_list<float> pitches_hz, float step_seconds,
                         float note_seconds, float level) {
  std::vector<Note> notes;
  for (const float hz : pitches_hz) {
    notes.push_back(
        {timbre, hz, hz, note_seconds, level, step_seconds * static_cast<float>(notes.size())});
  }
  return notes;
}

std::vector<Note> notes_of(Sound sound) {
  using enum Timbre;
  switch (sound) {
    case Sound::swing:
      return {{noise, 700, 5000, 0.2F, 0.7F, 0, 0.04F}};
    case Sound::shot:
      return {{bright, 1500, 220, 0.18F, 0.35F}, {noise, 7000, 2000, 0.05F, 0.3F}};
    case Sound::spit:
      return {{soft, 180, 520, 0.16F, 0.35F}, {noise, 2500, 900, 0.22F, 0.3F}};
    case Sound::hit:
      return {{bright, 240, 70, 0.16F, 0.5F}, {noise, 3500, 600, 0.08F, 0.5F}};
    case Sound::death:
      return {{bright, 380, 45, 0.55F, 0.4F}, {noise, 2200, 200, 0.45F, 0.5F}};
    case Sound::dig:
      return {{noise, 1500, 300, 0.16F, 0.9F}, {soft, 140, 70, 0.1F, 0.35F}};
    case Sound::pickup:
      return melody(soft, {659, 880, 1319}, 0.06F, 0.22F, 0.3F);
    case Sound::gate:
      return {{soft, 160, 900, 0.8F, 0.3F, 0, 0.15F},
              {soft, 243, 1360, 0.8F, 0.2F, 0, 0.15F},
              {noise, 300, 3000, 0.7F, 0.25F, 0, 0.2F}};
    case Sound::kick:
      return {{soft, 220, 80, 0.12F, 0.6F}, {noise, 2500, 500, 0.04F, 0.35F}};
    case Sound::goal:
      return {{bright, 392, 392, 0.9F, 0.2F},
              {bright, 494, 494, 0.9F, 0.15F},
              {noise, 900, 2200, 1.4F, 0.5F, 0, 0.25F}};
    case Sound::chat:
      return melody(soft, {988, 1319}, 0.06F, 0.12F, 0.16F);
    case Sound::countdown:
      return melody(soft, {659}, 0.1F, 0.18F, 0.25F);
    case Sound::round_won:
      return melody(bright, {392, 523, 659, 784, 1047}, 0.13F, 0.9F, 0.22F);
    case Sound::round_lost:
      return melody(bright, {392, 349, 311, 196}, 0.26F, 0.9F, 0.25F);
  }
  return {};
}

void add_note(std::vector<float>& samples, const Note& note) {
  const auto first = static_cast<std::size_t>(note.start_seconds * sample_rate);
  const auto length = static_cast<std::size_t>(note.seconds * sample_rate);
  samples.resize(std::max(samples.size(), first + length));

  std::minstd_rand random;
  float phase = 0;
  float filtered = 0;
  for (std::size_t i = 0; i < length; ++i) {
    const float progress = static_cast<float>(i) / static_cast<float>(length);
    const float hz = note.from_hz * std::pow(note.to_hz / note.from_hz, progress);
    const float step = 2 * pi * hz / sample_rate;

    float value = 0;
    if (note.timbre == Timbre::noise) {
      const float white = static_cast<float>(random() % 2001) / 1000 - 1;
      value = filtered += (white - filtered) * (1 - std::exp(-step));
    } else {
      phase = std::fmod(phase + step, 2 * pi);
      value = std::sin(phase);
      if (note.timbre == Timbre::bright) value += std::sin(3 * phase) / 3 + std::sin(5 * phase) / 5;
    }

    // A note that began or ended abruptly would click.
    const float attack = std::min(1.0F, progress * note.seconds / note.attack_seconds);
    samples[first + i] += value * note.level * attack * (1 - progress) * (1 - progress);
  }
}

}  // namespace

std::vector<float> synthesise(Sound sound) {
  std::vector<float> samples;
  for (const Note& note : notes_of(sound)) add_note(samples, note);
  return samples;
}

}  // namespace client
