#include "client/ui/menu.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/widgets.hpp"

namespace client {
namespace {

widgets::Dialogue card(const char* id) {
  const glm::vec2 screen = widgets::screen_size();
  return {id, {std::max(px(12), screen.x * 0.06F), screen.y / 2}, {0, 0.5F}, px(390)};
}

void draw_title() {
  widgets::text("tick", palette::text, Font::title);
  ImGui::SameLine(0, 0);
  widgets::text("wire", palette::gold, Font::title);
}

}  // namespace

void Menu::reopen(std::string reason) {
  reason_ = std::move(reason);
  opening_ = true;
}

Menu::Choice Menu::draw(Settings& settings, const std::string& settings_problem) {
  const auto dialogue = card("menu");
  draw_title();
  if (!reason_.empty()) widgets::text(reason_, palette::bad);

  Choice choice = draw_joining(settings);
  ImGui::Separator();
  choice = std::max(choice, draw_hosting(settings));
  ImGui::Separator();

  if (widgets::button("Settings", 0.5F)) choice = Choice::settings;
  ImGui::SameLine();
  if (widgets::button("Quit")) choice = Choice::quit;
  if (!settings_problem.empty()) widgets::text(settings_problem, palette::gold, Font::small);
  return choice;
}

Menu::Choice Menu::draw_joining(Settings& settings) {
  const bool appearing = std::exchange(opening_, false) || ImGui::IsWindowAppearing();
  widgets::caption("YOUR NAME");
  if (appearing && settings.name.empty()) ImGui::SetKeyboardFocusHere();
  const bool named = widgets::field("##name", "What others see", settings.name);

  widgets::caption("JOIN A GAME");
  if (named || (appearing && !settings.name.empty())) ImGui::SetKeyboardFocusHere();
  bool connect = widgets::field("##address", "Address, such as 192.168.1.20", address,
                                ImGuiInputTextFlags_AutoSelectAll);

  for (const std::string& recent : settings.recent) {
    if (recent == address) continue;
    // A label would lose whatever follows "##".
    ImGui::PushID(&recent);
    if (ImGui::Selectable("##recent")) address = recent;
    ImGui::PopID();
    ImGui::SameLine(px(28));
    widgets::text(recent, palette::muted);
  }

  connect |= widgets::main_button("Connect");
  return connect ? Choice::connect : Choice::none;
}

Menu::Choice Menu::draw_hosting(Settings& settings) {
  widgets::caption("OR START ONE");
  if (ImGui::RadioButton("Co-op", !settings.host_sandbox)) settings.host_sandbox = false;
  ImGui::SameLine();
  if (ImGui::RadioButton("Sandbox", settings.host_sandbox)) settings.host_sandbox = true;
  ImGui::SameLine(0, px(28));
  widgets::text("Port", palette::muted);
  ImGui::SameLine();
  const bool entered = widgets::field("##port", "", port);

  widgets::caption(settings.host_sandbox ? "No enemies. Dig, build and duel each other."
                                         : "Fight your way to the beacon, together.");
  return widgets::button("Host a game") || entered ? Choice::host : Choice::none;
}

Menu::Choice Menu::draw_waiting(const std::string& server) {
  const auto dialogue = card("waiting");
  draw_title();
  const auto dots = static_cast<std::size_t>(ImGui::GetTime() * 3) % 4;
  widgets::text("Connecting" + std::string(dots, '.'), palette::text, Font::bold);
  widgets::text(server, palette::muted);
  return widgets::button("Cancel") ? Choice::cancel : Choice::none;
}

}  // namespace client
