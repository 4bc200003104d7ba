#include "client/ui/menu.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "client/ui/character_page.hpp"
#include "client/ui/menu_page.hpp"

namespace client {
namespace {

void draw_mode_choice(HostChoices& host) {
  for (const cubes::ModeInfo& info : cubes::modes) {
    if (&info != &cubes::modes.front()) ImGui::SameLine();
    if (ImGui::RadioButton(mode_label(info.name).c_str(), host.mode == info.mode)) {
      host.mode = info.mode;
    }
  }
  widgets::caption(
      fmt::format("{}: {}.", mode_label(name_of(host.mode)), info_of(host.mode).summary));
}

// Uses buttons, because Tab would stop at a slider.
void draw_bot_count(int& bots) {
  const auto step = [&](const char* label, int by) {
    const auto [min, max] = HostChoices::bots_range;
    if (ImGui::Button(label, {px(30), 0})) bots = std::clamp(bots + by, min, max);
    ImGui::SameLine(0, px(4));
  };
  step("-", -1);
  step("+", 1);
  widgets::text(fmt::format(" {} bot{}", bots, bots == 1 ? "" : "s"));
}

}  // namespace

void Menu::reopen(std::string reason) {
  reason_ = std::move(reason);
  opening_ = true;
  lan_.reset();
  replays_.reset();
  showing_characters_ = false;
}

void Menu::open_replays(std::string reason) {
  // The path that the user typed stays, so that they can correct it.
  ReplayList list = replays_ && !reason.empty() ? *replays_ : ReplayList{replays_folder};
  reopen(std::move(reason));
  replays_ = std::move(list);
}

bool Menu::go_back() {
  if (!lan_ && !replays_ && !showing_characters_) return false;
  reopen("");
  return true;
}

std::string Menu::window_title() const {
  if (showing_characters_) return "tickwire: characters";
  if (replays_) return "tickwire: replays";
  if (!lan_) return "tickwire";
  if (lan_->is_searching()) return "tickwire: looking for games";
  return fmt::format("tickwire: {} found", lan_->size());
}

Menu::Choice Menu::draw(UserSettings& settings, const std::string& problems) {
  if (showing_characters_) {
    if (!draw_character_page(settings, public_key)) go_back();
    return Choice::none;
  }
  if (replays_) return draw_replays_page();
  return lan_ ? draw_lan_page(settings) : draw_first_page(settings, problems);
}

Menu::Choice Menu::draw_first_page(UserSettings& settings, const std::string& problems) {
  const MenuPage page{"menu"};
  draw_reason(reason_);

  Choice choice = draw_joining(settings);
  ImGui::Separator();
  choice = std::max(choice, draw_hosting(settings.host));
  ImGui::Separator();

  if (widgets::button("Characters", 0.37F)) showing_characters_ = true;
  ImGui::SameLine();
  if (widgets::button("Settings", 0.55F)) choice = Choice::settings;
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

  if (widgets::button("Watch", 0.45F)) return Choice::spectate;
  ImGui::SameLine();
  if (widgets::button("Replays")) open_replays("");
  return connect ? Choice::connect : Choice::none;
}

Menu::Choice Menu::draw_hosting(HostChoices& host) {
  widgets::caption("OR START ONE");
  draw_mode_choice(host);

  draw_bot_count(host.bots);
  ImGui::SameLine(px(160));
  ImGui::Checkbox("Keep a save", &host.save);
  if (host.mode == cubes::Mode::arena) {
    ImGui::SameLine(0, px(12));
    ImGui::Checkbox("Teams", &host.teams);
  }

  ImGui::Checkbox("Spectators", &host.spectators);
  ImGui::SameLine(px(160));
  ImGui::Checkbox("Record a replay", &host.record);

  bool entered = false;
  if (ImGui::BeginTable("fields", 2)) {
    ImGui::TableSetupColumn("port", ImGuiTableColumnFlags_WidthFixed, px(112));
    ImGui::TableSetupColumn("password", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    widgets::text("Port", palette::muted);
    ImGui::SameLine();
    entered = widgets::field("##port", "", port);

    // Not masked: the host must tell others the password, and no second field catches a typo.
    ImGui::TableNextColumn();
    entered |= widgets::field("##new password", "Password, if you want one", hosting_password);
    ImGui::EndTable();
  }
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
  const MenuPage page{"lan"};
  widgets::caption("GAMES ON THIS NETWORK");
  const auto picked = lan_->draw();

  if (widgets::button("Back", 0.5F)) go_back();
  ImGui::SameLine();
  if (widgets::button("Search again")) search(settings);
  if (!picked) return Choice::none;

  address = picked->address;
  lan_.reset();
  return picked->spectate ? Choice::spectate : Choice::connect;
}

Menu::Choice Menu::draw_replays_page() {
  const MenuPage page{"replays"};
  draw_reason(reason_);
  const auto picked = replays_->draw();

  ImGui::SameLine();
  if (widgets::button("Back")) go_back();
  if (!picked) return Choice::none;

  replay = *picked;
  return Choice::replay;
}

}  // namespace client
