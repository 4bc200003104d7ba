#include "client/window/events.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace client {
namespace {

// ImGui draws a box, moves the focus to it, and activates it, in a frame each.
constexpr int frames_to_focus = 3;

bool edits_text(const Event& event) {
  if (event.kind != Event::Kind::key) return false;
  return event.with_control || event.code == GLFW_KEY_KP_ENTER ||
         (event.code >= GLFW_KEY_ESCAPE && event.code <= GLFW_KEY_END);
}

}  // namespace

void EventQueue::push(const Event& event) {
  const bool is_switch = event.kind == Event::Kind::key || event.kind == Event::Kind::button;
  if (events_.size() < limit || (is_switch && !event.down)) events_.push_back(event);
}

void EventQueue::start_frame() {
  frames_to_wait_ = std::max(0, frames_to_wait_ - 1);
}

std::optional<Event> EventQueue::next(bool for_imgui) {
  if (frames_to_wait_ > 0 || events_.empty()) return std::nullopt;

  const Event event = events_.front();
  events_.pop_front();
  if (for_imgui && edits_text(event)) frames_to_wait_ = 1;
  return event;
}

void EventQueue::wait_for_focus() {
  frames_to_wait_ = frames_to_focus;
}

}  // namespace client
