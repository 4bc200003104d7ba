#include "client/window/events.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace client {
namespace {

// ImGui takes one frame each to draw a text box, focus it and activate it. Newer versions need one
// more frame before the box accepts Enter.
constexpr int frames_to_focus = 4;

bool is_imgui_control_key(const InputEvent& event) {
  if (event.kind != InputEvent::Kind::key) return false;
  return event.is_shortcut || event.code == GLFW_KEY_SPACE || event.code == GLFW_KEY_KP_ENTER ||
         (event.code >= GLFW_KEY_ESCAPE && event.code <= GLFW_KEY_END);
}

}  // namespace

void InputEventQueue::push(const InputEvent& event) {
  if (events_.size() < max_events || event.is_release()) events_.push_back(event);
}

void InputEventQueue::start_frame() {
  frame_is_full_ = false;
  frames_to_wait_ = std::max(0, frames_to_wait_ - 1);
}

std::optional<InputEvent> InputEventQueue::next(bool for_imgui) {
  if (frame_is_full_ || events_.empty()) return std::nullopt;
  // Releases are not delayed: at a low frame rate, the key would auto-repeat into the new text box.
  if (frames_to_wait_ > 0 && !events_.front().is_release()) return std::nullopt;

  const InputEvent event = events_.front();
  events_.pop_front();
  frame_is_full_ = for_imgui && is_imgui_control_key(event);
  return event;
}

void InputEventQueue::drop_typed_character() {
  if (!events_.empty() && events_.front().kind == InputEvent::Kind::character) events_.pop_front();
}

void InputEventQueue::wait_for_focus() {
  frames_to_wait_ = frames_to_focus;
}

}  // namespace client
