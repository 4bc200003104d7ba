// The sounds, their place between the speakers, and the output that reaches the device.
#include <SDL.h>
#include <doctest/doctest.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <set>

#include "client/audio/speaker.hpp"
#include "client/scene/units.hpp"
#include "net/testing/scratch_folder.hpp"

using namespace client;

namespace {

/// At the origin, looking along x, so that z is to the right.
constexpr std::array<SoundListener, 1> one_listener{};

glm::vec2 peak_of(std::span<const glm::vec2> frames) {
  glm::vec2 peak{};
  for (const glm::vec2 frame : frames) peak = glm::max(peak, glm::abs(frame));
  return peak;
}

float next_peak(Mixer& mixer) {
  std::vector<glm::vec2> frames(sample_rate / 4);
  mixer.mix(frames);
  return peak_of(frames).x;
}

}  // namespace

TEST_CASE("each sound is audible and different, and neither clips nor clicks") {
  std::set<std::vector<float>> sounds;
  for (int i = 0; i < sound_count; ++i) {
    const auto samples = synthesise(static_cast<Sound>(i));
    CAPTURE(i);
    CHECK(std::ranges::max(samples) > 0.1F);
    CHECK((std::ranges::max(samples) <= 1 && std::ranges::min(samples) >= -1));
    CHECK(std::abs(samples.front()) + std::abs(samples.back()) < 0.001F);
    sounds.insert(samples);
  }
  CHECK(sounds.size() == sound_count);
}

TEST_CASE("a sound is on the side where the camera shows it, and fades with distance") {
  const glm::vec2 right = stereo_gains(one_listener, 0, {0, 0, 5});
  CHECK(right.y > 4 * right.x);
  const std::array turned{SoundListener{.heading = pi}};
  CHECK(stereo_gains(turned, 0, {0, 0, 5}).x == doctest::Approx(right.y));

  const glm::vec2 own = stereo_gains(one_listener, 0, {});
  const glm::vec2 distant = stereo_gains(one_listener, 0, {15, 0, 0});
  CHECK(own.x == doctest::Approx(own.y));
  CHECK((distant.x > 0 && distant.x < own.x / 3));
  CHECK(stereo_gains(one_listener, 0, {hearing_range, 0, 0}) == glm::vec2{});
  CHECK(stereo_gains(one_listener, 1, {}) == glm::vec2{});
}

TEST_CASE("on a split screen, the nearer player hears a sound") {
  const std::array both{SoundListener{}, SoundListener{.at = {20, 0, 0}}};
  CHECK(stereo_gains(both, 0, {20, 0, 0}) == stereo_gains(one_listener, 0, {}));
}

TEST_CASE("a sound plays once, at the chosen volume") {
  Mixer mixer;
  mixer.play(Sound::shot, {1, 1});
  const float full = next_peak(mixer);
  CHECK(full > 0.1F);
  CHECK(next_peak(mixer) == 0);

  for (const float volume : {0.5F, 0.0F}) {
    mixer.set_volume(volume);
    mixer.play(Sound::shot, {1, 1});
    CHECK(next_peak(mixer) == doctest::Approx(full * volume * volume));
  }
}

TEST_CASE("a crowd's sounds do not clip, and do not cut off the end of the round") {
  Mixer mixer;
  mixer.play(Sound::round_won, {0.7F, 0.7F});
  for (int i = 0; i < 1000; ++i) mixer.play(Sound::shot, {1, 1});

  CHECK(next_peak(mixer) <= 1);
  CHECK(next_peak(mixer) > 0.05F);
}

TEST_CASE("the device receives a sound on the side that it came from") {
  const tickwire::testing::ScratchFolder folder;
  const auto file = folder.path / "output";
  SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
  SDL_setenv("SDL_DISKAUDIOFILE", "output", 1);

  {
    // Under Wine, SDL cuts short a variable that is not ASCII, as the folder's name is.
    const auto working_folder = std::filesystem::current_path();
    std::filesystem::current_path(folder.path);
    Speaker speaker;
    std::filesystem::current_path(working_folder);

    speaker.play(std::array{SoundCue{Sound::shot, {{0, {0, 0, -3}}}}}, one_listener);
    const auto enough_bytes = file_size(file) + sample_rate / 5 * sizeof(glm::vec2);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{20};
    while (file_size(file) < enough_bytes && std::chrono::steady_clock::now() < deadline) {
      SDL_Delay(10);
    }
  }

  // Windows lets nobody read the file until SDL has closed it.
  const std::string bytes = tickwire::testing::bytes_of(file);
  std::vector<glm::vec2> frames(bytes.size() / sizeof(glm::vec2));
  std::copy_n(bytes.data(), frames.size() * sizeof(glm::vec2),
              reinterpret_cast<char*>(frames.data()));
  const glm::vec2 peak = peak_of(frames);
  CHECK(peak.x >= 0.1F);
  CHECK(peak.y < peak.x / 3);
}
