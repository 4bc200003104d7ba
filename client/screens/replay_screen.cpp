#include "client/screens/replay_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "client/controls/spectator_controls.hpp"
#include "client/ui/chat_box.hpp"

namespace client {
namespace {

constexpr std::chrono::seconds skip_time{5};
constexpr float first_repeat_seconds = 0.5F;
constexpr float repeat_seconds = 0.1F;
/// Any faster, and the sounds are only noise.
constexpr double max_audible_speed = 2;

}  // namespace

ReplayScreen::ReplayScreen(Window& window, UserSettings& settings,
                           std::unique_ptr<Playback> playback)
    : WorldScreen{window, settings, {}}, playback_{std::move(playback)} {
  controls_ =
      std::make_unique<SpectatorControls>(view_.viewpoint, window, settings, PadLayout::replay);
  if (!playback_->complete()) std::cout << cut_short_text(*playback_) << '\n' << std::flush;
  refresh();
}

bool ReplayScreen::handle_event(const InputEvent& event) {
  if (event.kind == InputEvent::Kind::focus || (event.is_release() && event.code == held_key_)) {
    held_key_ = no_key;
  }
  return WorldScreen::handle_event(event);
}

bool ReplayScreen::handle_key_press(KeyCode key) {
  const auto command = watch_command_of(key, settings_.keys);
  if (command && !is_paused()) {
    const bool repeats =
        command >= WatchCommand::skip_back && command <= WatchCommand::step_forward;
    held_key_ = repeats ? key : no_key;
    seconds_until_repeat_ = first_repeat_seconds;
    run_command(*command);
  }
  return WorldScreen::handle_key_press(key);
}

void ReplayScreen::run_command(WatchCommand command) {
  Playback& playback = *playback_;
  switch (command) {
    using enum WatchCommand;
    case pause:
      return playback.toggle_pause();
    case slower:
    case faster:
      return playback.change_speed(command == faster ? 1 : -1);
    case skip_back:
      return playback.seek(playback.position() - skip_time);
    case skip_forward:
      return playback.seek(playback.position() + skip_time);
    case step_back:
    case step_forward:
      return playback.step(command == step_forward ? 1 : -1);
    case previous_mark:
    case next_mark:
      return bar_.announce(playback.jump_to_mark(command == next_mark ? 1 : -1));
    case start:
      return playback.seek({});
    case end:
      return playback.seek(playback.length());
    default:
      return;
  }
}

void ReplayScreen::repeat_held_key(float seconds) {
  const auto command = watch_command_of(held_key_, settings_.keys);
  if (!command) return;

  // One slow frame must not turn a tap into a hold.
  seconds_until_repeat_ -= std::min(seconds, repeat_seconds);
  if (seconds_until_repeat_ > 0) return;
  seconds_until_repeat_ = repeat_seconds;
  run_command(*command);
}

void ReplayScreen::update(float seconds) {
  if (!is_paused() && !bar_.is_dragging()) {
    repeat_held_key(seconds);
    playback_->play(seconds);
  }
  refresh();
  present(seconds, playback_->speed() <= max_audible_speed);

  if (is_damaged() && !std::exchange(reported_damage_, true)) {
    std::cerr << playback_->damage() << '\n';
  }
}

void ReplayScreen::refresh() {
  view_.refresh(*playback_, showing_map_);
}

void ReplayScreen::draw_world(SceneRenderer& renderer) {
  draw_view(renderer, {.keys = KeyHelp::replay, .bottom_margin = ReplayBar::height()});
}

PauseMenu::Choice ReplayScreen::draw_dialogs(const SceneRenderer& /*renderer*/) {
  draw_latest_chat(view_.chat, chat_width(), view_.refreshed_at, ReplayBar::height());
  if (is_paused()) return pause_.draw(std::nullopt);

  if (const auto command = bar_.draw(*playback_, settings_.keys)) run_command(*command);
  draw_scores();
  return PauseMenu::Choice::none;
}

std::string ReplayScreen::window_title() const {
  const std::string state = playback_->paused()
                                ? "paused at " + format_position(playback_->position())
                                : "at " + format_speed(playback_->speed());
  return fmt::format("tickwire: {} (replay {}, {})", view_.map.name, state, describe_viewpoint());
}

}  // namespace client
