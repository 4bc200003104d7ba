#include "client/window/gamepads.hpp"

#include <SDL.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <utility>

namespace client {
namespace {

/// A worn stick rests this far from the middle.
constexpr float dead_zone = 0.25F;
/// The gap between these keeps a half-pulled trigger from pressing again and again.
constexpr int trigger_press = SDL_JOYSTICK_AXIS_MAX * 4 / 10;
constexpr int trigger_release = SDL_JOYSTICK_AXIS_MAX * 3 / 10;

/// In the order of PadButton.
constexpr std::array sdl_buttons{SDL_CONTROLLER_BUTTON_A,
                                 SDL_CONTROLLER_BUTTON_B,
                                 SDL_CONTROLLER_BUTTON_X,
                                 SDL_CONTROLLER_BUTTON_Y,
                                 SDL_CONTROLLER_BUTTON_BACK,
                                 SDL_CONTROLLER_BUTTON_START,
                                 SDL_CONTROLLER_BUTTON_DPAD_UP,
                                 SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                                 SDL_CONTROLLER_BUTTON_DPAD_LEFT,
                                 SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                                 SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
                                 SDL_CONTROLLER_BUTTON_RIGHTSHOULDER};

glm::vec2 read_stick(SDL_GameController* pad, SDL_GameControllerAxis across,
                     SDL_GameControllerAxis down) {
  const glm::vec2 raw =
      glm::vec2{SDL_GameControllerGetAxis(pad, across), -SDL_GameControllerGetAxis(pad, down)} /
      float{SDL_JOYSTICK_AXIS_MAX};
  const float tilt = glm::length(raw);
  if (tilt <= dead_zone) return {};
  return raw / tilt * (std::min(tilt, 1.0F) - dead_zone) / (1 - dead_zone);
}

}  // namespace

// If SDL cannot start, it reports no gamepads.
Gamepads::Gamepads() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // Nintendo's pads have A and B the other way round.
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

Gamepads::~Gamepads() {
  SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

std::vector<PadEvent> Gamepads::poll() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_CONTROLLERDEVICEADDED || event.type == SDL_CONTROLLERDEVICEREMOVED) {
      update_slots();
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
      const auto* found = std::ranges::find(sdl_buttons, event.cbutton.button);
      if (found == sdl_buttons.end()) continue;
      set_button(event.cbutton.which, static_cast<PadButton>(found - sdl_buttons.begin()),
                 event.cbutton.state == SDL_PRESSED);
    } else if (event.type == SDL_CONTROLLERAXISMOTION &&
               event.caxis.axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT &&
               (event.caxis.value > trigger_press || event.caxis.value < trigger_release)) {
      const bool is_left = event.caxis.axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT;
      set_button(event.caxis.which, is_left ? PadButton::left_trigger : PadButton::right_trigger,
                 event.caxis.value > trigger_press);
    }
  }

  for (auto& [id, state] : slots_) {
    if (id < 0) continue;
    SDL_GameController* pad = SDL_GameControllerFromInstanceID(id);
    state.left_stick = read_stick(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    state.right_stick = read_stick(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
  }
  return std::exchange(events_, {});
}

void Gamepads::update_slots() {
  for (Slot& slot : slots_) {
    SDL_GameController* pad = SDL_GameControllerFromInstanceID(slot.id);
    if (pad == nullptr || SDL_GameControllerGetAttached(pad) == SDL_TRUE) continue;
    for (std::size_t button = 0; button < pad_button_count; ++button) {
      set_button(slot.id, static_cast<PadButton>(button), false);
    }
    SDL_GameControllerClose(pad);
    slot = {};
  }

  for (int device = 0; device < SDL_NumJoysticks(); ++device) {
    const int id = SDL_JoystickGetDeviceInstanceID(device);
    auto* vacant = std::ranges::find(slots_, -1, &Slot::id);
    if (vacant == slots_.end() || std::ranges::count(slots_, id, &Slot::id) > 0) continue;

    if (SDL_GameController* pad = SDL_GameControllerOpen(device)) {
      const char* name = SDL_GameControllerName(pad);
      *vacant = {id, {name == nullptr ? "Gamepad" : name}};
    }
  }
}

void Gamepads::set_button(int id, PadButton button, bool down) {
  auto* slot = std::ranges::find(slots_, id, &Slot::id);
  if (slot == slots_.end()) return;
  if (std::exchange(slot->state.held.at(static_cast<std::size_t>(button)), down) == down) return;
  events_.push_back({static_cast<int>(slot - slots_.begin()), button, down});
}

}  // namespace client
