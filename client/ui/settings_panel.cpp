#include "client/ui/settings_panel.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "client/ui/widgets.hpp"
#include "client/window/gamepad_keys.hpp"

namespace client {
namespace {

// Uses buttons, because a slider would move under the pointer as the scale changed.
void draw_scale(double& scale) {
  const auto step = [&](const char* label, double by) {
    const auto [min, max] = UserSettings::ui_scale_range;
    if (ImGui::Button(label, {px(32), 0})) scale = std::clamp(scale + by, min, max);
    ImGui::SameLine();
  };
  step("-", -0.125);
  step("+", 0.125);
  widgets::text(fmt::format("UI scale: {:.0f}% (limited by the window size)", scale * 100));
}

}  // namespace

bool SettingsPanel::handle_key_press(KeyCode key) {
  if (!open) return false;

  if (key == GLFW_KEY_ESCAPE) {
    open = std::exchange(rebinding_, nullptr) != nullptr;
    return true;
  }
  if (rebinding_ == nullptr) return false;

  if (!key_name(key).empty()) settings_.keys.rebind(*std::exchange(rebinding_, nullptr), key);
  return true;
}

void SettingsPanel::draw(const std::string& problem) {
  // Anchored at the top, so that the tabs do not move when the page's height changes.
  const glm::vec2 screen = widgets::screen_size();
  const glm::vec2 top{screen.x / 2, std::max(px(12), screen.y / 2 - px(268))};
  const widgets::Dialog dialog{"settings", top, {0.5F, 0}, px(720)};
  widgets::text("Settings", palette::text, Font::heading);
  if (!problem.empty()) widgets::text(problem, palette::gold, Font::small);

  if (ImGui::BeginTabBar("pages")) {
    if (ImGui::BeginTabItem("Display and mouse")) {
      rebinding_ = nullptr;
      draw_display();
      ImGui::EndTabItem();
    }
    if (ImGui::BeginTabItem("Keys")) {
      ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, im(px(10, 3)));
      ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, im(px(6, 2)));
      draw_keys();
      ImGui::PopStyleVar(2);
      ImGui::EndTabItem();
    }
    if (ImGui::BeginTabItem("Sound and gamepads")) {
      rebinding_ = nullptr;
      draw_sound_and_gamepads();
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }

  if (widgets::primary_button("Done")) {
    open = false;
    rebinding_ = nullptr;
  }
}

void SettingsPanel::draw_display() {
  ImGui::Checkbox("Full screen", &settings_.full_screen);
  ImGui::Checkbox("Vsync", &settings_.vsync);
  ImGui::Checkbox("Smooth edges (after a restart)", &settings_.smooth_edges);
  ImGui::Checkbox("Show the keys while playing", &settings_.show_keys);
  ImGui::SliderInt("Frame limit", &settings_.frame_limit, UserSettings::frame_limit_range.min,
                   UserSettings::frame_limit_range.max, "%d fps", ImGuiSliderFlags_AlwaysClamp);
  draw_scale(settings_.ui_scale);

  ImGui::Separator();
  ImGui::SliderScalar("Mouse speed", ImGuiDataType_Double, &settings_.mouse_speed,
                      &UserSettings::mouse_speed_range.min, &UserSettings::mouse_speed_range.max,
                      "%.1f", ImGuiSliderFlags_AlwaysClamp);
  ImGui::Checkbox("Invert looking up and down", &settings_.invert_mouse);
}

void SettingsPanel::draw_sound_and_gamepads() {
  ImGui::SliderInt("Volume", &settings_.volume, UserSettings::volume_range.min,
                   UserSettings::volume_range.max, "%d%%", ImGuiSliderFlags_AlwaysClamp);

  ImGui::Separator();
  widgets::caption("THE FIRST GAMEPAD CONTROLS");
  ImGui::RadioButton("Player 1", &settings_.first_gamepad_player, 1);
  ImGui::SameLine();
  ImGui::RadioButton("Player 2", &settings_.first_gamepad_player, 2);
  for (int seat = 0; seat < tickwire::max_seats; ++seat) {
    const auto& name = gamepads_.state(seat_of_pad(seat, settings_)).name;
    widgets::text(fmt::format("Player {}: {}", seat + 1, name.value_or("no gamepad")),
                  name ? palette::text : palette::muted);
  }
  widgets::caption("Plug a gamepad in at any time. The keys keep working.");
}

void SettingsPanel::draw_keys() {
  widgets::caption(
      rebinding_ != nullptr
          ? "Press the new key, or click it again with any mouse button. Esc keeps the old one."
          : "Select a key to change it. If the new key is in use, the two swap.");
  if (!ImGui::BeginTable("keys", 5, ImGuiTableFlags_SizingStretchSame)) return;

  for (const char* heading : {"", "Player 1", "Player 2", "", "Both"}) {
    ImGui::TableNextColumn();
    widgets::caption(heading);
  }
  const auto label = [](const BindingName& name) {
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    widgets::text(name.caption, palette::text, Font::small);
  };
  for (std::size_t row = 0; row < std::max(action_count, shortcut_count); ++row) {
    ImGui::TableNextRow();
    if (row < action_count) {
      label(action_names.at(row));
      for (auto& keys : settings_.keys.seats) draw_key(keys.at(row));
    }
    if (row < shortcut_count) {
      ImGui::TableSetColumnIndex(2);
      label(shortcut_names.at(row));
      draw_key(settings_.keys.shortcuts.at(row));
    }
  }
  ImGui::EndTable();
  if (ImGui::Button("Restore the default keys")) settings_.keys = {};
}

void SettingsPanel::draw_key(KeyCode& slot) {
  ImGui::TableNextColumn();
  ImGui::PushID(&slot);
  const bool is_waiting = rebinding_ == &slot;
  if (widgets::plain_button((is_waiting ? "…" : key_label(slot)) + "###key", -FLT_MIN)) {
    rebinding_ = &slot;
  }
  ImGui::PopID();
  if (!is_waiting) return;

  // The left button counts only on this key, so that it can still press the dialog's other buttons.
  for (int button = 0; button < mouse_button_count; ++button) {
    if (ImGui::IsMouseReleased(button) && (button != 0 || ImGui::IsItemHovered())) {
      settings_.keys.rebind(slot, mouse_key(button));
      rebinding_ = nullptr;
    }
  }
}

}  // namespace client
