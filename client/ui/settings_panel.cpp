#include "client/ui/settings_panel.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "client/ui/widgets.hpp"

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
  const widgets::Dialog dialog{"settings", top, {0.5F, 0}, px(660)};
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
  ImGui::Checkbox("Invert mouse Y", &settings_.invert_mouse);
}

void SettingsPanel::draw_keys() {
  widgets::caption(rebinding_ != nullptr
                       ? "Press the new key, or Esc to keep the old one."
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
  for (std::size_t row = 0; row < action_count; ++row) {
    ImGui::TableNextRow();
    label(action_names[row]);
    for (auto& keys : settings_.keys.seats) draw_key(keys.at(row));

    if (row >= shortcut_count) continue;
    label(shortcut_names[row]);
    draw_key(settings_.keys.shortcuts.at(row));
  }

  ImGui::TableSetColumnIndex(4);
  if (ImGui::Button("Defaults", {-FLT_MIN, 0})) settings_.keys = {};
  ImGui::EndTable();
}

void SettingsPanel::draw_key(KeyCode& slot) {
  ImGui::TableNextColumn();
  ImGui::PushID(&slot);
  const std::string label = rebinding_ == &slot ? "…" : key_label(slot);
  if (ImGui::Button((label + "###key").c_str(), {-FLT_MIN, 0})) rebinding_ = &slot;
  ImGui::PopID();
}

}  // namespace client
