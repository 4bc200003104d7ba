#include "client/audio/speaker.hpp"

#include <SDL.h>

#include <utility>

namespace client {
namespace {

/// 11 ms, so that a sound starts within a frame.
constexpr int buffer_frames = 512;
constexpr glm::vec2 centre_gains{0.7F};

}  // namespace

Speaker::Speaker() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, "tickwire");
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;

  SDL_AudioSpec format{
      .freq = sample_rate, .format = AUDIO_F32SYS, .channels = 2, .samples = buffer_frames};
  format.userdata = this;
  format.callback = [](void* self, Uint8* output, int bytes) {
    auto& speaker = *static_cast<Speaker*>(self);
    const std::scoped_lock lock{speaker.mutex_};
    speaker.mixer_.mix({reinterpret_cast<glm::vec2*>(output), bytes / sizeof(glm::vec2)});
  };
  device_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
  SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
  SDL_CloseAudioDevice(device_);
  if (SDL_WasInit(SDL_INIT_AUDIO) != 0) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Speaker::set_volume(int percent) {
  const std::optional<int> before = std::exchange(volume_percent_, percent);
  if (before == percent) return;

  const std::scoped_lock lock{mutex_};
  mixer_.set_volume(static_cast<float>(percent) / 100);
  if (before) mixer_.play(Sound::chat, centre_gains);
}

void Speaker::play(std::span<const SoundCue> cues, std::span<const SoundListener> listeners) {
  const std::scoped_lock lock{mutex_};
  for (const auto& [sound, place] : cues) {
    mixer_.play(sound, place ? stereo_gains(listeners, place->land, place->at) : centre_gains);
  }
}

}  // namespace client
