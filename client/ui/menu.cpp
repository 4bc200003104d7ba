#include "client/ui/menu.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>
#include <utility>
#include <vector>

#include "client/ui/widgets.hpp"

namespace client {
namespace {

widgets::Dialog menu_dialog(const char* id) {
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
  if (!reason_.empty()) reason_[0] = std::toupper(reason_[0], std::locale::classic());
  opening_ = true;
  lan_.reset();
  password_.reset();
}

void Menu::ask_for_password(std::string reason) {
  reopen(std::move(reason));
  password_.emplace();
}

std::string Menu::take_password() {
  return std::exchange(password_, {}).value_or("");
}

bool Menu::go_back() {
  if (!lan_ && !password_) return false;
  reopen("");
  return true;
}

std::string Menu::window_title() const {
  if (password_) return "tickwire: password";
  if (!lan_) return "tickwire";
  if (lan_->is_searching()) return "tickwire: looking for games";
  return fmt::format("tickwire: {} found", lan_->size());
}

Menu::Choice Menu::draw(UserSettings& settings, const std::string& problems) {
  if (password_) return draw_password_page();
  return lan_ ? draw_lan_page(settings) : draw_first_page(settings, problems);
}

Menu::Choice Menu::draw_first_page(UserSettings& settings, const std::string& problems) {
  const auto dialog = menu_dialog("menu");
  const widgets::TabStops only_fields{false};
  draw_title();
  if (!reason_.empty()) widgets::text(reason_, palette::bad);

  Choice choice = draw_joining(settings);
  ImGui::Separator();
  choice = std::max(choice, draw_hosting(settings));
  ImGui::Separator();

  if (widgets::button("Settings", 0.5F)) choice = Choice::settings;
  ImGui::SameLine();
  if (widgets::button("Quit")) choice = Choice::quit;
  if (!problems.empty()) widgets::text(problems, palette::gold, Font::small);
  return choice;
}

Menu::Choice Menu::draw_joining(UserSettings& settings) {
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
    // Drawn separately from the Selectable, because ImGui hides whatever follows "##" in a label.
    ImGui::PushID(&recent);
    if (ImGui::Selectable("##recent")) address = recent;
    ImGui::PopID();
    ImGui::SameLine(px(28));
    widgets::text(recent, palette::muted);
  }

  connect |= widgets::primary_button("Connect", 0.45F);
  ImGui::SameLine();
  if (widgets::button("Find LAN games")) search(settings);
  return connect ? Choice::connect : Choice::none;
}

Menu::Choice Menu::draw_hosting(UserSettings& settings) {
  widgets::caption("OR START ONE");
  if (ImGui::RadioButton("Co-op", !settings.host_sandbox)) settings.host_sandbox = false;
  ImGui::SameLine();
  if (ImGui::RadioButton("Sandbox", settings.host_sandbox)) settings.host_sandbox = true;
  ImGui::SameLine(0, px(28));
  widgets::text("Port", palette::muted);
  ImGui::SameLine();
  bool entered = widgets::field("##port", "", port);
  widgets::caption(settings.host_sandbox ? "No enemies. Dig, build and duel each other."
                                         : "Fight your way to the beacon, together.");

  // Not masked: the host must tell others the password, and no second field catches a typo.
  entered |= widgets::field("##new password", "Password, if you want one", hosting_password);
  return widgets::button("Host a game") || entered ? Choice::host : Choice::none;
}

void Menu::search(const UserSettings& settings) {
  std::vector<std::string> known = settings.recent;
  known.push_back(address);
  try {
    lan_.emplace(ports_to_search(known));
  } catch (const tickwire::Error& error) {
    reopen(error.what());
  }
}

Menu::Choice Menu::draw_lan_page(const UserSettings& settings) {
  const auto dialog = menu_dialog("lan");
  draw_title();
  widgets::caption("GAMES ON THIS NETWORK");
  const auto picked = lan_->draw();

  if (widgets::button("Back", 0.5F)) go_back();
  ImGui::SameLine();
  if (widgets::button("Search again")) search(settings);
  if (!picked) return Choice::none;

  address = *picked;
  lan_.reset();
  return Choice::connect;
}

Menu::Choice Menu::draw_password_page() {
  const auto dialog = menu_dialog("password");
  draw_title();
  widgets::text("This game has a password.", palette::text, Font::bold);
  widgets::text(address, palette::muted);

  if (std::exchange(opening_, false) || ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  bool connect =
      widgets::field("##password", "Ask the host for it", *password_, ImGuiInputTextFlags_Password);
  if (!reason_.empty()) widgets::text(reason_, palette::bad);

  connect |= widgets::primary_button("Connect", 0.5F);
  ImGui::SameLine();
  if (widgets::button("Back")) go_back();
  return connect ? Choice::connect : Choice::none;
}

Menu::Choice Menu::draw_waiting(const std::string& server) {
  const auto dialog = menu_dialog("waiting");
  draw_title();
  widgets::waiting("Connecting");
  widgets::text(server, palette::muted);
  return widgets::button("Cancel") ? Choice::cancel : Choice::none;
}

}  // namespace client
