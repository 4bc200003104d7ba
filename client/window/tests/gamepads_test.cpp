// Gamepads, from SDL's virtual devices to the keys and the input that they give.
#include <GLFW/glfw3.h>
#include <SDL.h>
#include <doctest/doctest.h>

#include "client/session/input_latch.hpp"
#include "client/settings/watch_keys.hpp"
#include "client/window/gamepad_keys.hpp"

using namespace client;

namespace {

class VirtualPad {
 public:
  VirtualPad()
      : joystick_{SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                             SDL_CONTROLLER_AXIS_MAX, 15, 0))} {
    REQUIRE(joystick_ != nullptr);
  }
  ~VirtualPad() {
    for (int device = 0; device < SDL_NumJoysticks(); ++device) {
      if (SDL_JoystickGetDeviceInstanceID(device) != SDL_JoystickInstanceID(joystick_)) continue;
      SDL_JoystickDetachVirtual(device);
    }
    SDL_JoystickClose(joystick_);
  }
  VirtualPad(const VirtualPad&) = delete;
  VirtualPad& operator=(const VirtualPad&) = delete;

  void set(SDL_GameControllerButton button, bool down) {
    SDL_JoystickSetVirtualButton(joystick_, button, down ? SDL_PRESSED : SDL_RELEASED);
  }
  void tilt(SDL_GameControllerAxis axis, float amount) {
    SDL_JoystickSetVirtualAxis(joystick_, axis, static_cast<Sint16>(amount * 32767));
  }

 private:
  SDL_Joystick* joystick_;
};

/// A negative code is a release.
using KeyChanges = std::vector<KeyCode>;

struct GamepadFixture {
  GamepadFixture() { keys.has_partner = true; }

  KeyChanges poll(KeyReceiver receiver = KeyReceiver::game) {
    InputEventQueue queue;
    for (const PadEvent& event : pads.poll()) keys.translate(event, receiver, settings, queue);

    KeyChanges changes;
    while (const auto key = queue.next(false))
      changes.push_back(key->down ? key->code : -key->code);
    return changes;
  }

  VirtualPad& plug_in(std::optional<VirtualPad>& pad) {
    pad.emplace();
    poll();
    poll();
    return *pad;
  }

  // Real gamepads on this machine would take the slots.
  SDL_bool only_virtual =
      SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
  Gamepads pads;
  GamepadKeys keys;
  UserSettings settings;
  std::optional<VirtualPad> first;
  std::optional<VirtualPad> second;
};

}  // namespace

TEST_CASE_FIXTURE(GamepadFixture,
                  "each gamepad keeps its seat while the other is unplugged and replaced") {
  plug_in(first).set(SDL_CONTROLLER_BUTTON_X, true);
  CHECK(poll() == KeyChanges{GLFW_KEY_F});
  plug_in(second);

  first.reset();
  CHECK(poll() == KeyChanges{-GLFW_KEY_F});
  CHECK_FALSE(pads.state(0).name);
  second->set(SDL_CONTROLLER_BUTTON_X, true);
  CHECK(poll() == KeyChanges{GLFW_KEY_J});

  plug_in(first).set(SDL_CONTROLLER_BUTTON_B, true);
  CHECK(poll() == KeyChanges{GLFW_KEY_C});
}

TEST_CASE_FIXTURE(GamepadFixture,
                  "a single gamepad can add the second player, and then plays them") {
  settings.first_gamepad_player = 2;
  keys.has_partner = false;
  plug_in(first).set(SDL_CONTROLLER_BUTTON_A, true);
  CHECK(poll() == KeyChanges{GLFW_KEY_P});

  keys.has_partner = true;
  first->set(SDL_CONTROLLER_BUTTON_A, false);
  CHECK(poll() == KeyChanges{-GLFW_KEY_P});
  first->set(SDL_CONTROLLER_BUTTON_A, true);
  CHECK(poll() == KeyChanges{GLFW_KEY_M});
}

TEST_CASE_FIXTURE(GamepadFixture,
                  "a gamepad works the menus, and does nothing in a background window") {
  plug_in(first).set(SDL_CONTROLLER_BUTTON_B, true);
  CHECK(poll(KeyReceiver::menu) == KeyChanges{GLFW_KEY_ESCAPE});
  first->set(SDL_CONTROLLER_BUTTON_B, false);
  CHECK(poll() == KeyChanges{-GLFW_KEY_ESCAPE});

  first->set(SDL_CONTROLLER_BUTTON_X, true);
  CHECK(poll(KeyReceiver::none).empty());
}

TEST_CASE_FIXTURE(GamepadFixture,
                  "a gamepad submits a menu's field, but leaves a chat line alone") {
  plug_in(first).set(SDL_CONTROLLER_BUTTON_A, true);
  first->set(SDL_CONTROLLER_BUTTON_B, true);
  CHECK(poll(gamepad_receiver(false, true)).empty());

  plug_in(second).set(SDL_CONTROLLER_BUTTON_A, true);
  CHECK(poll(gamepad_receiver(true, true)) == KeyChanges{GLFW_KEY_ENTER});
}

TEST_CASE_FIXTURE(GamepadFixture, "a trigger that trembles at its threshold presses once") {
  plug_in(first);
  KeyChanges changes;
  // A virtual trigger goes from -1 to 1.
  for (const float pull : {0.0F, 0.45F, 0.35F, 0.45F, 0.1F}) {
    first->tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 2 * pull - 1);
    std::ranges::copy(poll(), std::back_inserter(changes));
  }
  CHECK(changes == KeyChanges{GLFW_KEY_R, -GLFW_KEY_R});
}

TEST_CASE_FIXTURE(GamepadFixture, "the stick walks in any direction, but not when it only drifts") {
  const auto input_at = [&](float right, float forward) {
    first->tilt(SDL_CONTROLLER_AXIS_LEFTX, right);
    first->tilt(SDL_CONTROLLER_AXIS_LEFTY, -forward);
    poll();
    InputLatch latch;
    latch.stick = pads.state(0).left_stick;
    return latch.take_input(0);
  };
  plug_in(first);

  const cubes::Input slanted = input_at(0.5F, 0.866F);
  CHECK(slanted.walk);
  CHECK(slanted.heading == doctest::Approx(cubes::quarter_turn / 3.0).epsilon(0.01));
  CHECK_FALSE(input_at(0.15F, 0.1F).walk);
}

TEST_CASE_FIXTURE(GamepadFixture,
                  "a spectator's gamepad flies and picks players, whoever it would play") {
  settings.first_gamepad_player = 2;
  keys.layout = PadLayout::spectator;
  plug_in(first).set(SDL_CONTROLLER_BUTTON_Y, true);
  CHECK(poll() == KeyChanges{GLFW_KEY_V});
  first->set(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, true);
  CHECK(poll() == KeyChanges{gamepad_key(WatchCommand::next_player)});

  keys.layout = PadLayout::replay;
  first->set(SDL_CONTROLLER_BUTTON_A, true);
  CHECK(poll() == KeyChanges{gamepad_key(WatchCommand::pause)});
}

TEST_CASE("a key that is bound to flying loses its fixed use, but a gamepad does not") {
  Bindings keys;
  CHECK(watch_command_of(GLFW_KEY_SPACE, keys) == WatchCommand::pause);
  CHECK(watch_command_of(GLFW_KEY_UP, keys) == WatchCommand::faster);

  keys.rebind(keys.seats[0][0], GLFW_KEY_UP);
  CHECK_FALSE(watch_command_of(GLFW_KEY_UP, keys));
  CHECK(watch_command_of(gamepad_key(WatchCommand::faster), keys) == WatchCommand::faster);
}
