// The replay viewer: a spectator's view of a file, with controls for time.
#pragma once

#include <memory>
#include <optional>

#include "client/screens/world_screen.hpp"
#include "client/session/playback.hpp"
#include "client/settings/watch_keys.hpp"
#include "client/ui/replay_bar.hpp"

namespace client {

class ReplayScreen final : public WorldScreen {
 public:
  ReplayScreen(Window& window, UserSettings& settings, std::unique_ptr<Playback> playback);

  bool handle_event(const InputEvent& event) override;
  void update(float seconds);
  void draw_world(SceneRenderer& renderer) override;
  PauseMenu::Choice draw_dialogs(const SceneRenderer& renderer) override;

  [[nodiscard]] std::string window_title() const override;
  [[nodiscard]] bool is_damaged() const { return !playback_->damage().empty(); }

 private:
  bool handle_key_press(KeyCode key) override;
  void run_command(WatchCommand command);
  void repeat_held_key(float seconds);
  void refresh();

  std::unique_ptr<Playback> playback_;
  ReplayBar bar_;
  /// A key that repeats while it is held.
  KeyCode held_key_ = no_key;
  float seconds_until_repeat_ = 0;
  bool reported_damage_ = false;
};

}  // namespace client
