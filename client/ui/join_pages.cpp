#include "client/ui/join_pages.hpp"

#include <fmt/format.h>

#include <utility>

#include "client/ui/menu_page.hpp"

namespace client {
namespace {

void draw_join_heading(const char* heading, const JoinFlow& flow, Colour colour = palette::text) {
  widgets::text(heading, colour, Font::bold);
  widgets::text(flow.address(), palette::muted);
}

void draw_fingerprint(const char* caption, const std::string& fingerprint) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(2)});
  widgets::caption(caption);
  ImGui::PopStyleVar();
  widgets::text(fingerprint, palette::gold, Font::small);
}

// Back comes first and so has the focus. A stray Enter then never accepts a risk.
bool draw_back_or_accept(JoinFlow& flow, const char* accept_label) {
  const bool back = widgets::primary_button("Back", 0.27F);
  ImGui::SameLine();
  if (widgets::button(accept_label)) flow.accept();
  return !back;
}

bool draw_key_changed(JoinFlow& flow) {
  const MenuPage page{"key changed"};
  const tickwire::ServerSecurity& server = flow.security();
  draw_join_heading("This server has a different key.", flow, palette::bad);
  widgets::text(
      "Another machine may have this address now, which is common on a LAN, or the host may have "
      "made a new key. But a false server would look the same. To be sure, ask the host for the "
      "fingerprint.");

  draw_fingerprint("BEFORE", flow.expected_fingerprint());
  draw_fingerprint("NOW", server.fingerprint);
  if (!flow.other_address().empty()) {
    widgets::caption("You have joined a server with the new key at " + flow.other_address() + ".");
  }
  if (server.temporary_key) {
    widgets::caption("The new key is temporary, so it will not replace the one that you know.");
  }
  return draw_back_or_accept(flow, server.temporary_key ? "Join this once" : "Trust the new key");
}

bool draw_encryption_lost(JoinFlow& flow) {
  const MenuPage page{"encryption lost"};
  draw_join_heading("This server no longer offers encryption.", flow, palette::bad);
  widgets::text(
      "It did before, so you have not been connected. Someone on the network may be posing as the "
      "server. Go on only if the host tells you that they now run an older version.");

  const bool has_key = !flow.expected_fingerprint().empty();
  if (has_key) draw_fingerprint("ITS KEY WAS", flow.expected_fingerprint());
  return draw_back_or_accept(flow, has_key ? "Forget the key and join" : "Join without encryption");
}

bool draw_unencrypted_password(JoinFlow& flow) {
  const MenuPage page{"unencrypted password"};
  draw_join_heading("Use the password without encryption?", flow, palette::bad);
  widgets::text(
      "Like all older versions, this server cannot prove who it is. The password itself is "
      "never sent, but a false server could use your answer to join the real one as you.");
  return draw_back_or_accept(flow, "Use the password");
}

bool draw_rejoining(const JoinFlow& flow) {
  // The player may still be pressing Space or Enter, which must not press the button.
  const MenuPage page{"rejoining", ImGuiWindowFlags_NoNav};
  draw_reason(flow.reason());
  widgets::waiting("Trying to rejoin");
  widgets::text(flow.address(), palette::muted);
  widgets::text("You will rejoin as soon as the server is back.");
  return !widgets::button("Back to the menu (Esc)");
}

bool draw_rejoin_timed_out(JoinFlow& flow) {
  const MenuPage page{"rejoin timed out"};
  draw_reason(flow.reason());
  const std::string heading =
      fmt::format("Could not rejoin for {:.0f} minutes.", JoinFlow::rejoin_timeout / 60);
  draw_join_heading(heading.c_str(), flow);

  if (widgets::primary_button("Keep trying", 0.5F)) flow.accept();
  ImGui::SameLine();
  return !widgets::button("Back");
}

}  // namespace

void JoinPages::open(const JoinFlow& flow) {
  opening_ = true;
  password_ = flow.step() == JoinFlow::Step::needs_password ? flow.kept_password() : "";
}

bool JoinPages::draw(JoinFlow& flow) {
  switch (flow.step()) {
    using enum JoinFlow::Step;
    case rejoining:
      return draw_rejoining(flow);
    case rejoin_timed_out:
      return draw_rejoin_timed_out(flow);
    case needs_password:
      return draw_password(flow);
    case key_changed:
      return draw_key_changed(flow);
    case encryption_lost:
      return draw_encryption_lost(flow);
    case unencrypted_password:
      return draw_unencrypted_password(flow);
    default:
      return draw_connecting(flow.address());
  }
}

std::string JoinPages::window_title(JoinFlow::Step step) {
  switch (step) {
    using enum JoinFlow::Step;
    case rejoining:
    case rejoin_timed_out:
      return "tickwire";
    case needs_password:
      return "tickwire: password";
    case key_changed:
      return "tickwire: different key";
    case encryption_lost:
    case unencrypted_password:
      return "tickwire: no encryption";
    default:
      return "tickwire: connecting";
  }
}

bool JoinPages::draw_connecting(const std::string& server) {
  const MenuPage page{"connecting"};
  widgets::waiting("Connecting");
  widgets::text(server, palette::muted);
  return !widgets::button("Cancel");
}

bool JoinPages::draw_password(JoinFlow& flow) {
  const MenuPage page{"password"};
  draw_join_heading("This game has a password.", flow);
  if (flow.security().encrypted) {
    draw_fingerprint("SERVER'S FINGERPRINT", flow.security().fingerprint);
  } else {
    widgets::text("The connection will not be private.", palette::gold, Font::small);
  }

  if (std::exchange(opening_, false) || ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  bool submitted = widgets::field("##password", "Ask the host for it", password_,
                                  ImGuiInputTextFlags_Password | ImGuiInputTextFlags_AutoSelectAll);
  if (flow.reason().empty() && !flow.kept_password().empty()) {
    widgets::caption(
        "Your last password is filled in. It was not sent, because this server cannot prove that "
        "it is the same one.");
  }
  draw_reason(flow.reason());

  submitted |= widgets::primary_button("Connect", 0.5F);
  ImGui::SameLine();
  const bool back = widgets::button("Back");
  if (submitted) flow.submit_password(password_);
  return !back;
}

}  // namespace client
