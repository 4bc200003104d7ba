#include "client/ui/menu_page.hpp"

#include <algorithm>
#include <locale>

namespace client {
namespace {

glm::vec2 menu_page_position() {
  const glm::vec2 screen = widgets::screen_size();
  return {std::max(px(12), screen.x * 0.06F), screen.y / 2};
}

}  // namespace

MenuPage::MenuPage(const char* id, ImGuiWindowFlags flags)
    : dialog_{id, menu_page_position(), {0, 0.5F}, px(410), flags} {
  widgets::text("tick", palette::text, Font::title);
  ImGui::SameLine(0, 0);
  widgets::text("wire", palette::gold, Font::title);
}

void draw_reason(std::string reason) {
  if (reason.empty()) return;
  reason[0] = std::toupper(reason[0], std::locale::classic());
  widgets::text(reason, palette::bad);
}

void draw_copyable(const std::string& caption, const std::string& value) {
  ImGui::PushID(caption.c_str());
  if (ImGui::Button("Copy")) ImGui::SetClipboardText(value.c_str());
  ImGui::PopID();

  ImGui::SameLine();
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(2)});
  // Without this, the caption would move down to the level of the button's label.
  ImGui::Dummy({});
  widgets::caption(caption);
  widgets::text(value, palette::gold, Font::small);
  ImGui::PopStyleVar();
  ImGui::EndGroup();
}

}  // namespace client
