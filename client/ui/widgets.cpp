#include "client/ui/widgets.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

#include "client/text/bidi.hpp"
#include "client/text/characters.hpp"

namespace client::widgets {
namespace {

void add_shaped_text(std::string_view content, Font face) {
  const float wrap = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
  const ImVec2 size = im(unicode_text().measure(content, face, wrap));
  // Text that is scrolled out of view takes no room in the font atlas.
  if (ImGui::IsRectVisible(size)) {
    ImGui::TextUnformatted(unicode_text().drawable(content, face, wrap).c_str());
  } else {
    ImGui::Dummy(size);
  }
}

// A glyph's code can change from frame to frame, so the original label stays the widget's id.
std::string shaped_label(std::string_view label, Font face) {
  if (is_ascii(label)) return std::string{label};
  return unicode_text().drawable(label.substr(0, label.find("##")), face) + "###" +
         std::string{label};
}

}  // namespace

Dialog::Dialog(const char* id, glm::vec2 at, glm::vec2 anchor, float width,
               ImGuiWindowFlags flags) {
  const glm::vec2 available = screen_size() - px(24);
  width = std::min(width, available.x);
  ImGui::SetNextWindowPos(im(at), ImGuiCond_Always, im(anchor));
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, available.y});
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_AlwaysAutoResize);
}

Dialog::Dialog(const char* id, float width, ImGuiWindowFlags flags)
    : Dialog{id, screen_size() / 2.0F, {0.5F, 0.5F}, width, flags} {}

// In older ImGui versions, Tab focuses only text fields, so there is nothing to set.
TabStops::TabStops([[maybe_unused]] bool stop) {
#if IMGUI_VERSION_NUM >= 19100
  ImGui::PushItemFlag(ImGuiItemFlags_NoTabStop, !stop);
#elif IMGUI_VERSION_NUM >= 18940
  ImGui::PushTabStop(stop);
#endif
}

TabStops::~TabStops() {  // NOLINT(modernize-use-equals-default)
#if IMGUI_VERSION_NUM >= 19100
  ImGui::PopItemFlag();
#elif IMGUI_VERSION_NUM >= 18940
  ImGui::PopTabStop();
#endif
}

glm::vec2 screen_size() {
  return from_im(ImGui::GetIO().DisplaySize);
}

bool is_pressed(ImGuiKey key, bool repeats) {
#if IMGUI_VERSION_NUM < 18700
  key = ImGui::GetKeyIndex(key);
#endif
  return ImGui::IsKeyPressed(key, repeats);
}

void text(std::string_view content, Colour colour, Font face) {
  ImGui::PushFont(font(face));
  ImGui::PushStyleColor(ImGuiCol_Text, im(colour));
  if (is_ascii(content)) {
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(std::string{content}.c_str());
    ImGui::PopTextWrapPos();
  } else {
    add_shaped_text(content, face);
  }
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void caption(std::string_view content) {
  text(content, palette::muted, Font::small);
}

void waiting(const std::string& content) {
  const auto dots = static_cast<std::size_t>(ImGui::GetTime() * 3) % 4;
  text(content + std::string(dots, '.'), palette::text, Font::bold);
}

bool button(const char* label, float fraction, float height) {
  ImGui::PushFont(font(Font::bold));
  const bool clicked = ImGui::Button(shaped_label(label, Font::bold).c_str(),
                                     {ImGui::GetContentRegionAvail().x * fraction, px(height)});
  ImGui::PopFont();
  return clicked ||
         (ImGui::IsItemFocused() && ImGui::GetIO().NavVisible && is_pressed(ImGuiKey_Enter, false));
}

bool plain_button(const std::string& label, float width) {
  return ImGui::Button(shaped_label(label, Font::body).c_str(), {width, 0});
}

bool primary_button(const char* label, float fraction) {
  ImGui::PushStyleColor(ImGuiCol_Text, im(palette::dark));
  ImGui::PushStyleColor(ImGuiCol_Button, im(palette::gold));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, im(rgb(0xFFD975)));
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, im(rgb(0xFFE8A8)));
  const bool pressed = button(label, fraction);
  ImGui::PopStyleColor(4);
  return pressed;
}

bool field(const char* id, const char* hint, std::string& value, ImGuiInputTextFlags flags) {
  const TabStops stops{true};
  const bool is_masked = (flags & ImGuiInputTextFlags_Password) != 0;
  const std::string before = unicode_text().stand_ins().encode(value);
  if (!is_masked) unicode_text().load_field_glyphs(before, Font::body);

  std::string edited = before;
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool entered =
      ImGui::InputTextWithHint(id, unicode_text().drawable(hint, Font::body).c_str(), &edited,
                               flags | ImGuiInputTextFlags_EnterReturnsTrue);
  if (edited != before) value = unicode_text().stand_ins().decode(edited);

  // ImGui edits from left to right only, so show how the text will read.
  if (!is_masked && has_right_to_left(value)) text(value, palette::muted);
  return entered;
}

}  // namespace client::widgets
