// Plays sounds on the system's default audio device, through SDL.
#pragma once

#include <cstdint>
#include <mutex>

#include "client/audio/mixer.hpp"

namespace client {

/// Stays silent if there is no device.
class Speaker {
 public:
  Speaker();
  ~Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;

  /// A change of volume plays a short sound, so that the user can judge it.
  void set_volume(int percent);
  void play(std::span<const SoundCue> cues, std::span<const SoundListener> listeners);

 private:
  /// SDL's audio thread shares the mixer.
  std::mutex mutex_;
  Mixer mixer_;
  std::optional<int> volume_percent_;
  std::uint32_t device_ = 0;
};

}  // namespace client
