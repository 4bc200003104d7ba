#include "client/ui/pause_menu.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/platform/process.hpp"
#include "client/ui/menu_page.hpp"

namespace client {

void PauseMenu::toggle() {
  open_ = !open_;
  unconfirmed_ = Choice::none;
  removal_.reset();
}

void PauseMenu::confirm(Removal removal) {
  open_ = true;
  removal_ = std::move(removal);
}

PauseMenu::Choice PauseMenu::request(Choice choice) {
  if (addresses_.empty() || unconfirmed_ == choice) return choice;

  open_ = true;
  unconfirmed_ = choice;
  return Choice::none;
}

PauseMenu::Choice PauseMenu::draw(const std::optional<tickwire::ServerSecurity>& security) {
  if (unconfirmed_ != Choice::none) return draw_warning();
  if (removal_) {
    draw_removal();
    return Choice::none;
  }

  const widgets::Dialog dialog{"pause", px(420)};
  widgets::caption(security ? "THE GAME IS STILL RUNNING" : "THE REPLAY IS PAUSED");

  Choice choice = Choice::none;
  if (widgets::primary_button(security ? "Back to the game" : "Back to the replay")) toggle();
  if (widgets::button("Settings")) choice = Choice::settings;
  if (widgets::button("Leave")) choice = request(Choice::leave);
  if (widgets::button("Quit")) choice = request(Choice::quit);
  if (!addresses_.empty()) draw_addresses();
  if (security) draw_security(*security);
  return choice;
}

PauseMenu::Choice PauseMenu::draw_warning() {
  const widgets::Dialog dialog{"warning", px(420)};
  widgets::text("You are the host", palette::text, Font::heading);
  widgets::text("If you leave, the game ends for everyone.");

  if (widgets::primary_button("Stay", 0.5F)) toggle();
  ImGui::SameLine();
  return widgets::button("End the game") ? std::exchange(unconfirmed_, {}) : Choice::none;
}

void PauseMenu::draw_removal() {
  const widgets::Dialog dialog{"removal", px(460)};
  const char* verb = removal_->ban ? "Ban" : "Kick";
  widgets::text(fmt::format("{} {}?", verb, removal_->name), palette::text, Font::heading);
  widgets::text(removal_->ban ? "This keeps out their key and everyone at their address, until you "
                                "type /admin unban NAME."
                              : "They can join again.");

  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  bool confirmed = widgets::field("##reason", "A reason to show them, if any", removal_->reason);
  confirmed |= widgets::primary_button(verb, 0.5F);
  ImGui::SameLine();
  if (confirmed) confirmed_ = removal_;
  if (widgets::button("Cancel") || confirmed) toggle();
}

void PauseMenu::draw_addresses() const {
  widgets::caption("OTHERS JOIN AT");
  for (const tickwire::Address& address : addresses_) {
    const std::string address_text = tickwire::to_string(address);
    ImGui::PushID(&address);
    if (ImGui::Button("Copy")) ImGui::SetClipboardText(address_text.c_str());
    ImGui::PopID();
    ImGui::SameLine();
    widgets::text(address_text, palette::gold);
  }
  if (!cli::firewall_hint().empty()) widgets::text(cli::firewall_hint(), palette::muted);
}

void PauseMenu::draw_security(const tickwire::ServerSecurity& security) const {
  ImGui::Separator();
  if (!security.encrypted) {
    widgets::text("This connection is not private", palette::bad, Font::bold);
    return widgets::caption(
        "The server offers no encryption. Others on the network can read and alter what you "
        "send, whispers included.");
  }

  widgets::text("This connection is private", palette::good, Font::bold);
  draw_copyable(fmt::format("{} FINGERPRINT{}", addresses_.empty() ? "SERVER'S" : "YOUR GAME'S",
                            security.temporary_key ? ", UNTIL IT STOPS" : ""),
                security.fingerprint);
}

}  // namespace client
