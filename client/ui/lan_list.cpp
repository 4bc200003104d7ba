#include "client/ui/lan_list.hpp"

#include <fmt/format.h>

#include "client/scene/units.hpp"
#include "client/ui/widgets.hpp"
#include "world/shared/game.hpp"

namespace client {
namespace {

// The font has no padlock glyph.
void draw_padlock(ImDrawList& canvas, glm::vec2 centre) {
  const ImU32 colour = im(palette::gold);
  canvas.PathArcTo(im(centre - px(0, 4)), px(4), pi, 2 * pi);
  canvas.PathLineTo(im(centre + px(4, 0)));
  canvas.PathLineTo(im(centre - px(4, 0)));
  canvas.PathStroke(colour, ImDrawFlags_Closed, px(2));
  canvas.AddRectFilled(im(centre - px(7, 2)), im(centre + px(7, 8)), colour, px(2));
}

/// The button's text is drawn separately, because ImGui hides whatever follows "##" in a label.
bool draw_row(const LanGame& game) {
  const bool picked = widgets::button("##game", 0.78F, 50);

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  glm::vec2 left = from_im(ImGui::GetItemRectMin()) + px(12, 7);
  const glm::vec2 right{ImGui::GetItemRectMax().x - px(12), left.y};
  const auto write = [&](glm::vec2 at, const std::string& content, Font face, Colour colour) {
    paint::text_on(canvas, at, content, face, colour);
  };
  const auto write_at_right = [&](float down, const std::string& content, Font face,
                                  Colour colour) {
    const float width = paint::measure(content, {face}).x;
    write(right + glm::vec2{-width, px(down)}, content, face, colour);
    return right.x - width;
  };

  const float name_ends = write_at_right(0, game.players, Font::bold, palette::text) - px(10);
  const bool can_join = game.join_problem.empty();
  const float address_ends =
      write_at_right(22, can_join ? game.ping : game.join_problem + " · " + game.ping, Font::small,
                     can_join ? palette::muted : palette::bad);
  const auto clip_at = [&](float x) {
    canvas.PushClipRect(ImGui::GetItemRectMin(), {x, ImGui::GetItemRectMax().y}, true);
  };

  clip_at(address_ends - px(10));
  write(left + px(0, 22), game.mode.empty() ? game.address : game.mode + " · " + game.address,
        Font::small, palette::muted);
  canvas.PopClipRect();

  clip_at(name_ends);
  if (game.locked) {
    draw_padlock(canvas, left + px(7, 8));
    left.x += px(21);
  }
  write(left, game.name, Font::bold, palette::text);
  canvas.PopClipRect();
  return picked;
}

}  // namespace

LanList::LanList(const std::vector<std::uint16_t>& ports) : search_{cubes::Cubes::name, ports} {}

std::optional<LanList::Pick> LanList::draw() {
  search_.update();

  std::optional<Pick> picked;
  for (const tickwire::FoundServer& server : search_.servers()) {
    const LanGame game = describe(server);
    ImGui::PushID(game.address.c_str());
    if (draw_row(game)) picked = {game.address};
    ImGui::SameLine(0, px(4));
    if (widgets::button("Watch", 1, 50)) picked = {game.address, true};
    ImGui::PopID();
  }

  if (is_searching()) {
    widgets::waiting("Searching");
  } else if (size() == 0) {
    widgets::text("No game answered.", palette::text, Font::bold);
    widgets::text(fmt::format("The host must be on this network, use a UDP port from {} to {}, and "
                              "let it through their firewall. Your own firewall may drop the "
                              "replies to a search, and guest Wi-Fi often hides games. Search "
                              "again, or type the host's address.",
                              tickwire::default_port, tickwire::default_port + lan_port_count - 1),
                  palette::muted);
  }
  return picked;
}

}  // namespace client
