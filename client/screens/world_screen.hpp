// What playing, spectating and watching a replay share: the world with its HUD and its sounds, the
// scoreboard, the pause menu and their keys.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/audio/sound_cues.hpp"
#include "client/controls/controls.hpp"
#include "client/render/renderer.hpp"
#include "client/ui/key_help.hpp"
#include "client/ui/maps.hpp"
#include "client/ui/pause_menu.hpp"

namespace client {

class WorldScreen {
 public:
  WorldScreen(const WorldScreen&) = delete;
  WorldScreen& operator=(const WorldScreen&) = delete;
  virtual ~WorldScreen() = default;

  /// Returns true if the screen consumed the event, so ImGui must not receive it.
  virtual bool handle_event(const InputEvent& event);
  virtual void draw_world(SceneRenderer& renderer) = 0;
  /// Draws the chat, the panels, the pause menu and the scoreboard.
  virtual PauseMenu::Choice draw_dialogs(const SceneRenderer& renderer) = 0;

  [[nodiscard]] bool is_paused() const { return pause_.is_open(); }
  /// Whether keys go to ImGui instead of to the game.
  [[nodiscard]] virtual bool wants_keyboard() const { return is_paused(); }
  [[nodiscard]] virtual std::string window_title() const = 0;

 protected:
  /// What a derived screen adds around the world.
  struct Layout {
    KeyHelp keys{};
    /// The network panel takes the place of the minimap and the keys.
    bool network_panel = false;
    /// How much of the bottom of the screen is covered, in pixels.
    float bottom_margin = 0;
  };

  /// `addresses` are the hosted game's. The derived constructor must set `controls_`.
  WorldScreen(Window& window, UserSettings& settings, std::vector<tickwire::Address> addresses)
      : window_{window}, settings_{settings}, pause_{std::move(addresses)} {}

  virtual bool handle_key_press(KeyCode key);
  virtual void run_shortcut(Shortcut shortcut);
  [[nodiscard]] virtual bool ui_has_mouse() const;

  /// Call after each refresh of `view_`.
  void present(float seconds, bool with_sound = true);
  void draw_view(SceneRenderer& renderer, const Layout& layout);
  /// Draws the scoreboard if it is due. Returns what an admin clicked in it.
  std::optional<Removal> draw_scores();
  [[nodiscard]] float chat_width() const;
  /// For a window title, such as "watching Ada".
  [[nodiscard]] std::string describe_viewpoint() const;

  Window& window_;
  UserSettings& settings_;
  WorldView view_;
  std::unique_ptr<Controls> controls_;
  SoundCues sound_cues_;
  MapTextures maps_;
  PauseMenu pause_;
  bool showing_map_ = false;
  bool showing_scores_ = false;

 private:
  void draw_seat(SceneRenderer& renderer, int index, const Layout& layout);
  void draw_map(const Layout& layout) const;

  /// The room that the last `draw_view` left for the chat.
  float chat_room_ = 0;
};

}  // namespace client
